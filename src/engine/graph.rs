//! The scene graph: a tree in which each node is placed in its parent's frame.
//!
//! Moving a node moves all that hangs from it. Each node also knows the box round all of that, so
//! one test can cull a whole branch.
//!
//! ```
//! use rasterbook::engine::Graph;
//! use rasterbook::prelude::*;
//!
//! let mut graph = Graph::<()>::default();
//! let cart = graph.add(None, translation(Vector3::x() * 5.0));
//! let lamp = graph.add(Some(cart), translation(Vector3::y()));
//! graph.update();
//! assert_eq!(graph[lamp].world().column(3).xyz(), Vector3::new(5.0, 1.0, 0.0));
//! ```

use std::ops::{Index, IndexMut};

use super::culling::{box_outside, frustum_planes};
use crate::geometry::Bounds;
use crate::math::{Matrix4, Vector4};

/// The most ancestors that [`Graph::attach`] gives a node.
const DEEPEST: usize = 1000;

/// A node's transform to the world, from its parent's and its own (equation 28.1).
///
/// `W = W_parent L`
#[inline]
pub fn world_transform(parent: &Matrix4<f32>, local: &Matrix4<f32>) -> Matrix4<f32> {
    parent * local
}

/// Names a node of a [`Graph`]. With any other graph, a method may panic.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct NodeId(usize);

/// Why one node cannot hang from another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum GraphError {
    /// It would be its own ancestor.
    #[error("it would hang from itself, which is a cycle")]
    Cycle,
    /// It would have too many.
    #[error("it would have over 1000 ancestors")]
    TooDeep,
}

/// One place in a [`Graph`].
#[derive(Clone, Debug)]
pub struct Node<T> {
    /// From its own frame to its parent's.
    pub local: Matrix4<f32>,
    /// What it shows, and the box round that in its own frame.
    pub content: Option<(T, Bounds)>,
    parent: Option<NodeId>,
    removed: bool,
    world: Matrix4<f32>,
    bounds: Option<Bounds>,
}

impl<T> Node<T> {
    /// What it hangs from.
    pub fn parent(&self) -> Option<NodeId> {
        self.parent
    }

    /// From its own frame to the world, at the last [`Graph::update`].
    pub fn world(&self) -> &Matrix4<f32> {
        &self.world
    }

    /// The box in the world round its content and all its descendants', at the last [`Graph::update`].
    pub fn bounds(&self) -> Option<Bounds> {
        self.bounds
    }
}

/// Nodes that may each show a `T`. After changing any, call [`update`](Self::update).
#[derive(Clone, Debug)]
pub struct Graph<T> {
    nodes: Vec<Node<T>>,
    /// Each node, followed by its descendants, and how many those are.
    order: Vec<(NodeId, usize)>,
}

impl<T> Default for Graph<T> {
    fn default() -> Self {
        Self { nodes: Vec::new(), order: Vec::new() }
    }
}

impl<T> Index<NodeId> for Graph<T> {
    type Output = Node<T>;
    fn index(&self, id: NodeId) -> &Node<T> {
        &self.nodes[id.0]
    }
}

impl<T> IndexMut<NodeId> for Graph<T> {
    fn index_mut(&mut self, id: NodeId) -> &mut Node<T> {
        &mut self.nodes[id.0]
    }
}

/// What a camera may see of a [`Graph`].
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Culled {
    /// The nodes with content that were not ruled out, parents first.
    pub visible: Vec<NodeId>,
    /// How many boxes were tested.
    pub tests: usize,
}

impl<T> Graph<T> {
    /// Adds a node that shows nothing, under a parent or in the world.
    pub fn add(&mut self, parent: Option<NodeId>, local: Matrix4<f32>) -> NodeId {
        self.nodes.push(Node {
            local,
            content: None,
            parent,
            removed: false,
            world: local,
            bounds: None,
        });
        NodeId(self.nodes.len() - 1)
    }

    /// Adds a node that shows something, which lies within these `bounds` of the node's own frame.
    pub fn show(
        &mut self,
        parent: Option<NodeId>,
        local: Matrix4<f32>,
        content: T,
        bounds: Bounds,
    ) -> NodeId {
        let id = self.add(parent, local);
        self[id].content = Some((content, bounds));
        id
    }

    /// Hangs a node from another parent. It keeps its local transform.
    pub fn attach(&mut self, node: NodeId, parent: Option<NodeId>) -> Result<(), GraphError> {
        for (depth, ancestor) in std::iter::successors(parent, |&id| self[id].parent).enumerate() {
            if ancestor == node {
                return Err(GraphError::Cycle);
            } else if depth == DEEPEST {
                return Err(GraphError::TooDeep);
            }
        }
        self[node].parent = parent;
        Ok(())
    }

    /// Takes out a node for good, with all that hangs from it at the next [`update`](Self::update).
    /// That drops what they show.
    ///
    /// Their ids are never given to others, so their places are kept, and every update still passes
    /// over them. To make things without end, set a spent node's `content` to `None` and use it again.
    pub fn remove(&mut self, node: NodeId) {
        self[node].removed = true;
    }

    /// Passes transforms down the tree, and then boxes up it (equation 28.2).
    ///
    /// `B = box(W b) ⊔ B_child ⊔ …`, where `b` is the box round the node's own content
    pub fn update(&mut self) {
        // Link each node to its next sibling. The last list is that of the roots.
        let count = self.nodes.len();
        let (mut first_child, mut sibling) = (vec![None; count + 1], vec![None; count]);
        for (index, node) in self.nodes.iter().enumerate().rev().filter(|(_, node)| !node.removed) {
            sibling[index] = first_child[node.parent.map_or(count, |id| id.0)].replace(index);
        }

        self.order.clear();
        let mut waiting = Vec::from_iter(first_child[count]);
        while let Some(index) = waiting.pop() {
            waiting.extend(sibling[index].into_iter().chain(first_child[index]));
            let above = self.nodes[index].parent.map(|id| self[id].world);
            let node = &mut self.nodes[index];
            node.world = above.map_or(node.local, |above| world_transform(&above, &node.local));
            node.bounds = node.content.as_ref().and_then(|(_, own)| own.transformed(&node.world));
            self.order.push((NodeId(index), 0));
        }

        // What was not reached has been removed, and must not keep its resources alive.
        let mut is_lost = vec![true; count];
        self.order.iter().for_each(|(id, _)| is_lost[id.0] = false);
        for (node, _) in self.nodes.iter_mut().zip(is_lost).filter(|&(_, is_lost)| is_lost) {
            (node.removed, node.content, node.bounds) = (true, None, None);
        }

        let mut descendants = vec![0; count];
        for (id, span) in self.order.iter_mut().rev() {
            *span = descendants[id.0];
            let Node { parent: Some(parent), bounds, .. } = self.nodes[id.0] else { continue };
            descendants[parent.0] += 1 + *span;
            let whole = &mut self.nodes[parent.0].bounds;
            *whole = whole.iter().copied().chain(bounds).reduce(Bounds::union);
        }
    }

    /// Every node that was in the tree at the last [`update`](Self::update), parents first.
    pub fn nodes(&self) -> impl Iterator<Item = (NodeId, &Node<T>)> {
        self.order.iter().map(|&(id, _)| (id, &self[id]))
    }

    /// What may be seen through this matrix. Nothing that can be seen is ever left out.
    pub fn cull(&self, world_to_clip: &Matrix4<f32>) -> Culled {
        let planes = frustum_planes(world_to_clip);
        let w_row = world_to_clip.row(3).transpose().abs();
        self.cull_by(|bounds| {
            // The far plane is a small difference of two large rows. The renderer rounds each row's
            // product by itself, so it may draw a little beyond.
            let reach = bounds.min.coords.abs().sup(&bounds.max.coords.abs()).push(1.0);
            let slack = Vector4::w() * (1e-6 * w_row.dot(&reach));
            planes.iter().any(|&plane| box_outside(plane + slack, bounds))
        })
    }

    /// Passes over each branch whose box `is_hidden`.
    pub fn cull_by(&self, is_hidden: impl Fn(&Bounds) -> bool) -> Culled {
        let (mut culled, mut next) = (Culled::default(), 0);
        while let Some(&(id, descendants)) = self.order.get(next) {
            culled.tests += usize::from(self[id].bounds.is_some());
            if self[id].bounds.as_ref().is_none_or(&is_hidden) {
                next += descendants;
            } else if self[id].content.is_some() {
                culled.visible.push(id);
            }
            next += 1;
        }
        culled
    }
}
