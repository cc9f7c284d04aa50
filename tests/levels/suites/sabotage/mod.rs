//! Every check can fail: each fault here is put into a sound level, and its check must name it.

mod arranged;
mod flow;
mod handmade;
mod looks;
mod options;
mod plot;
mod props;
mod shell;

use std::collections::BTreeSet;

use crate::checks::ALL;
use crate::read::Level;
use crate::read::model::{Node, Triangle};
use crate::space::{Point, step, sub};
use crate::survey::Survey;

/// The check, a piece of its complaint, and the fault.
type Fault = (&'static str, &'static str, fn(&mut Level));

fn complaint(check: &str, level: &Level) -> Option<String> {
    let (_, check) = ALL.iter().find(|(name, _)| *name == check).expect("no such check");
    check(&Survey::new(level)).err()
}

#[test]
fn each_fault_in_a_storey_is_named_by_its_check() {
    plant(shell::FAULTS, &shell::victim());
}

#[test]
fn each_fault_in_stairs_and_plot_is_named_by_its_check() {
    plant(plot::FAULTS, &plot::victim());
}

#[test]
fn each_fault_in_props_is_named_by_its_check() {
    plant(props::FAULTS, &props::victim());
}

#[test]
fn each_fault_in_an_option_is_named_by_its_check() {
    plant(options::FAULTS, &options::victim());
}

#[test]
fn each_fault_in_an_arrangement_is_named_by_its_check() {
    plant(arranged::FAULTS, &arranged::victim());
}

#[test]
fn each_fault_in_shapes_and_styles_is_named_by_its_check() {
    plant(looks::FAULTS, &looks::victim());
}

#[test]
fn each_fault_in_a_flow_is_named_by_its_check() {
    plant(flow::FAULTS, &flow::victim());
}

#[test]
fn each_fault_in_a_handmade_room_is_named_by_its_check() {
    plant(handmade::FAULTS, &handmade::victim());
}

fn plant(faults: &[Fault], victim: &Level) {
    let mut unnamed = Vec::new();
    for (index, (check, words, fault)) in faults.iter().enumerate() {
        let mut level = victim.clone();
        fault(&mut level);
        let said = complaint(check, &level);
        if !said.as_ref().is_some_and(|said| said.contains(words)) {
            unnamed.push(format!("fault {index}: {check} should say {words:?}, and says {said:?}"));
        }
    }
    assert!(unnamed.is_empty(), "{}", unnamed.join("\n"));
}

#[test]
fn each_check_has_a_fault() {
    let tried: BTreeSet<_> = [
        shell::FAULTS,
        plot::FAULTS,
        props::FAULTS,
        options::FAULTS,
        arranged::FAULTS,
        looks::FAULTS,
        flow::FAULTS,
        handmade::FAULTS,
    ]
    .concat()
    .iter()
    .map(|fault| fault.0)
    .collect();
    assert_eq!(tried, ALL.iter().map(|check| check.0).collect());
}

/// Takes away each triangle in turn.
fn misses_each_triangle(victim: &Level, name: &str, check: &str) {
    let mut level = victim.clone();
    for index in 0..node(&mut level, name).triangles.len() {
        let lost = node(&mut level, name).triangles.remove(index);
        assert!(complaint(check, &level).is_some(), "{name} lost {lost:?}");
        node(&mut level, name).triangles.insert(index, lost);
    }
}

#[test]
fn no_triangle_of_a_wall_can_go_missing_unseen() {
    let victim = shell::victim();
    misses_each_triangle(&victim, "room_0_walls", "walls solid");
    misses_each_triangle(&victim, "corridor_0_walls", "walls solid");
}

#[test]
fn no_triangle_of_a_flight_can_go_missing_unseen() {
    let victim = plot::victim();
    misses_each_triangle(&victim, "stairs_0_steps", "steps");
    misses_each_triangle(&victim, "stairs_0_walls", "shaft");
}

fn node<'a>(level: &'a mut Level, name: &str) -> &'a mut Node {
    level.model.nodes.iter_mut().find(|node| node.name == name).expect("no such node")
}

fn first<'a>(level: &'a mut Level, name: &str) -> &'a mut Triangle {
    &mut node(level, name).triangles[0]
}

fn shift(node: &mut Node, by: Point) {
    for corner in node.triangles.iter_mut().flat_map(|triangle| &mut triangle.corners) {
        *corner = step(*corner, by, 1.0);
    }
}

/// Adds a moved copy of one node's first triangle to another.
fn copy(level: &mut Level, from: &str, to: &str, by: Point) {
    let mut triangle = first(level, from).clone();
    triangle.corners = triangle.corners.map(|corner| step(corner, by, 1.0));
    node(level, to).triangles.push(triangle);
}

/// The same surface in four times the triangles.
fn split_every_edge(node: &mut Node) {
    for whole in std::mem::take(&mut node.triangles) {
        let [a, b, c] = whole.corners;
        let [ab, bc, ca] = [[a, b], [b, c], [c, a]].map(|[from, to]| step(from, sub(to, from), 0.5));
        let quarters = [[a, ab, ca], [ab, b, bc], [ca, bc, c], [ab, bc, ca]];
        node.triangles.extend(quarters.map(|corners| Triangle { corners, ..whole.clone() }));
    }
}
