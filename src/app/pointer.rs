//! The pointer's hold on the picture: on the camera, on bodies, and on handles, which have rings.

use egui::{Align2, Color32, FontId, Id, PointerButton, Pos2, Sense, Stroke, Ui, pos2, vec2};

use super::control::Value;
use super::panel::ACCENT;
use super::session::Session;
use super::stage::{Shown, View};
use crate::math::{Point2, Point3, Vector2};
use crate::sim::world::World;

/// The radius of a handle's ring, in points.
const RING: f32 = 10.0;
const SHADE: Color32 = Color32::from_black_alpha(225);
/// How far the wheel scrolls, in points, to zoom by a factor of e.
const SCROLL_PER_ZOOM: f32 = 400.0;

impl View {
    /// Where a point of the world is in the window, in points, if it is in this view.
    fn locate(&self, point: Point3<f32>, scale: f32) -> Option<Pos2> {
        let place = self.camera.project(point, self.size)?;
        let inside = (0.0..=self.size.width() as f32).contains(&place.x)
            && (0.0..=self.size.height() as f32).contains(&place.y);
        inside
            .then(|| pos2(place.x + self.rect.left as f32, place.y + self.rect.top as f32) / scale)
    }

    /// The point under the pointer that is as far ahead of the camera as `point`.
    fn drag(&self, point: Point3<f32>, pointer: Pos2, scale: f32) -> Option<Point3<f32>> {
        // Kept inside the view, where it can be picked up again.
        let x = (pointer.x * scale - self.rect.left as f32)
            .min(self.size.width() as f32 - 1.0)
            .max(1.0);
        let y = (pointer.y * scale - self.rect.top as f32)
            .min(self.size.height() as f32 - 1.0)
            .max(1.0);
        let ray = self.camera.ray(Point2::new(x, y), self.size).ok()?;
        ray.hit_plane(point, self.camera.eye - self.camera.target)
    }
}

/// A handle's point. A flat one has z = 0.
fn in_space(coordinates: &[f32]) -> Point3<f32> {
    [0, 1, 2].map(|axis| coordinates.get(axis).copied().unwrap_or(0.0)).into()
}

/// Lets the pointer move the camera and the handles, within `area`. `shown` is the last frame's.
/// Returns the pixel of the window that was clicked, if any.
pub(super) fn steer(
    ui: &mut Ui,
    area: egui::Rect,
    shown: &Shown,
    session: &mut Session,
) -> Option<Point2<f32>> {
    let view = shown.view;
    let scale = ui.pixels_per_point();
    let height = view.map_or(area.height(), |view| view.size.height() as f32 / scale).max(1.0);

    let picture = ui.interact(area, Id::unique("picture"), Sense::CLICK | Sense::DRAG);
    let click = picture.interact_pointer_pos().filter(|_| picture.clicked());
    let click = click.map(|at| Point2::new(at.x, at.y) * scale);
    // Two fingers pan, as the right button does, and zoom.
    let fingers = ui.input(egui::InputState::multi_touch).map(|touch| touch.translation_delta);
    let drag = fingers.unwrap_or(picture.drag_delta());
    let drag = Vector2::new(drag.x, drag.y) / height;
    let is_plain = picture.dragged_by(PointerButton::Primary)
        && fingers.is_none()
        && !ui.input(|input| input.modifiers.shift);
    let is_holding = view
        .zip(session.demo.world())
        .is_some_and(|(view, world)| hold(ui, &picture, is_plain, view, world));
    let (home, orbit) = (session.demo.camera(), &mut session.orbit);
    if is_plain && !is_holding {
        orbit.turn(&home, drag);
    } else if picture.dragged() && !is_holding {
        orbit.slide(&home, drag);
    }
    if picture.contains_pointer() {
        orbit.magnify(ui.input(|input| {
            (input.smooth_scroll_delta.y / SCROLL_PER_ZOOM).exp() * input.zoom_delta()
        }));
    }

    let Some(view) = view else { return click };
    for control in
        session.demo.controls().into_iter().filter(|control| !shown.hidden.contains(&control.name))
    {
        let Value::Handle(point) = control.value else { continue };
        let Some(center) = view.locate(in_space(point), scale) else { continue };
        let reach = egui::Rect::from_center_size(center, egui::Vec2::splat(3.0 * RING));
        let handle = ui.interact(reach, Id::unique(control.name), Sense::DRAG);
        if let Some(pointer) = handle.interact_pointer_pos().filter(|_| handle.dragged()) {
            let moved = view.drag(in_space(point), pointer, scale).unwrap_or(in_space(point));
            point.copy_from_slice(&moved.coords.as_slice()[..point.len()]);
        }
    }
    click
}

/// Lets a drag that starts on a body carry it about, and says whether one is held.
fn hold(
    ui: &Ui,
    picture: &egui::Response,
    is_dragged: bool,
    view: View,
    world: &mut World,
) -> bool {
    let scale = ui.pixels_per_point();
    if !is_dragged {
        world.release();
    } else if let Some(start) =
        ui.input(|input| input.pointer.press_origin()).filter(|_| picture.drag_started())
    {
        let place = Point2::new(start.x, start.y) * scale - view.rect.top_left().coords;
        view.camera.ray(place, view.size).ok().and_then(|ray| world.grab(&ray));
    }
    let (Some(hand), Some(pointer)) = (world.hand(), picture.interact_pointer_pos()) else {
        return false;
    };
    world.drag(view.drag(hand, pointer, scale).unwrap_or(hand));
    true
}

/// Draws a named ring round each handle.
pub(super) fn rings(ui: &Ui, shown: &Shown, session: &mut Session) {
    let Some(view) = shown.view else { return };
    for control in
        session.demo.controls().into_iter().filter(|control| !shown.hidden.contains(&control.name))
    {
        let Value::Handle(point) = control.value else { continue };
        let Some(center) = view.locate(in_space(point), ui.pixels_per_point()) else { continue };
        let held =
            ui.read_response(Id::unique(control.name)).is_some_and(|r| r.hovered() || r.dragged());
        let stroke = if held { Stroke::new(2.5, Color32::WHITE) } else { Stroke::new(1.5, ACCENT) };
        // Dark edges, so that it shows on a light surface too.
        ui.painter().circle_stroke(center, RING - 1.0, Stroke::new(stroke.width + 2.0, SHADE));
        ui.painter().circle_stroke(center, RING, stroke);
        let beside = center + vec2(RING + 3.0, -RING - 3.0);
        if !held && point.len() == 2 {
            // A flat diagram names its own points.
            continue;
        }
        let name = ui.painter().layout_no_wrap(
            control.name.into(),
            FontId::proportional(14.0),
            stroke.color,
        );
        let plate = Align2::LEFT_CENTER.anchor_size(beside, name.size());
        ui.painter().rect_filled(plate.expand2(vec2(3.0, 0.0)), 3.0, SHADE);
        ui.painter().galley(plate.min, name, stroke.color);
    }
}
