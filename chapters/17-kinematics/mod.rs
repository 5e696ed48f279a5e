//! Chapter 17's formulas, each with its classic mistakes and its exercise.
#![allow(dead_code, reason = "the demo and the laws each use a part")]

use rasterbook::anim::inverse::{self, Step, Turn};
use rasterbook::anim::skeleton::{self, Rigid, Skeleton};
use rasterbook::anim::skin;
use rasterbook::book::Formula;
use rasterbook::math::{Matrix4, Point2};

mod mistakes;
mod exercises {
    #![allow(unused, reason = "an exercise is handed out empty")]
    pub mod ccd_turn;
    pub mod damped_step;
    pub mod forward_kinematics;
    pub mod two_links;
}

pub type Forward = fn(&Skeleton, &[Rigid]) -> Vec<Rigid>;
pub type TwoLinks = fn(f32, f32, Point2<f32>) -> Option<[[f32; 2]; 2]>;
pub type Skinning = fn(Rigid, Rigid) -> Matrix4<f32>;

pub const FORWARD: Formula<Forward> = Formula {
    library: skeleton::forward_kinematics,
    mistakes: &[(
        "unturned-offset",
        "If offsets ignore their parents' turns, no limb ever swings",
        mistakes::unturned_offset,
    )],
    exercise: Some(("my-forward-kinematics", exercises::forward_kinematics::forward_kinematics)),
};

pub const TWO_LINKS: Formula<TwoLinks> = Formula {
    library: inverse::two_links,
    mistakes: &[(
        "inner-angle",
        "The triangle's inner angle folds the arm when it should stretch",
        mistakes::inner_angle,
    )],
    exercise: Some(("my-two-links", exercises::two_links::two_links)),
};

pub const CCD_TURN: Formula<Turn> = Formula {
    library: inverse::ccd_turn,
    mistakes: &[(
        "unsigned-turn",
        "An angle without a sign turns every hinge the same way",
        mistakes::unsigned_turn,
    )],
    exercise: Some(("my-ccd-turn", exercises::ccd_turn::ccd_turn)),
};

pub const DAMPED_STEP: Formula<Step> = Formula {
    library: inverse::damped_step,
    mistakes: &[(
        "no-damping",
        "Without damping, an arm that cannot reach thrashes",
        mistakes::no_damping,
    )],
    exercise: Some(("my-damped-step", exercises::damped_step::damped_step)),
};

pub const SKINNING: Formula<Skinning> = Formula {
    library: skin::skinning_matrix,
    mistakes: &[(
        "no-inverse-bind",
        "Without the inverse bind, each joint's place is counted twice",
        mistakes::no_inverse_bind,
    )],
    exercise: None,
};
