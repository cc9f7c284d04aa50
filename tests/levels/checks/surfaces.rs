//! Invariant 3 for every triangle, and how each is textured.

use crate::Verdict;
use crate::faces::Faces;
use crate::read::model::{Material, Node, Triangle};
use crate::space::{Facing, Point, X, Y, Z, cross, distance, dot, edges, scale, step, sub, thinness, unit, winding};
use crate::survey::Survey;

/// Runs a check on each triangle of some nodes, and says where it failed.
pub fn each_triangle(nodes: &[&Node], check: impl Fn(&Triangle) -> Verdict) -> Verdict {
    for node in nodes {
        for triangle in &node.triangles {
            check(triangle).map_err(|fault| format!("{} at {:?}: {fault}", node.name, triangle.corners))?;
        }
    }
    Ok(())
}

/// Metres that rounding may have moved a triangle's corners out of their plane. Square to an axis, they stay in it.
fn warp(level: &Survey, triangle: &Triangle) -> f64 {
    let is_square =
        triangle.normals.is_some_and(|[normal, ..]| normal.iter().filter(|&&part| part != 0.0).count() == 1);
    if is_square { 0.0 } else { level.slack }
}

pub fn wound(level: &Survey) -> Verdict {
    each_triangle(&level.drawn_nodes(), |triangle| {
        let normal = winding(&triangle.corners);
        ensure!(dot(normal, normal) > 0.0, "it has no area");
        let normals = triangle.normals.ok_or("it has no normals")?;
        let play = (1e-4 + warp(level, triangle) / thinness(&triangle.corners)).min(2f64.sqrt());
        let agree = normals.iter().all(|&stated| distance(stated, unit(normal)) < play);
        ensure!(agree, "it is wound against its normals {normals:?}");
        Ok(())
    })
}

pub fn no_overlap(level: &Survey) -> Verdict {
    let is_of_a_panel = |node: &&Node| node.name.ends_with("_panel") || node.name.ends_with("_panel_trim");
    match Vec::from_iter(level.model.nodes.iter().filter(is_of_a_panel)) {
        panels if panels.is_empty() => none_overlap(level.drawn()),
        panels => none_overlap(&Faces::new([level.drawn_nodes(), panels].concat(), level.tolerance)),
    }
}

/// Planes within the tolerance of each other count as one, because they would flicker just the same.
pub fn none_overlap(faces: &Faces) -> Verdict {
    for tree in faces.trees() {
        for item @ (bounds, (node, triangle)) in tree.all() {
            let (a, normal) = (&triangle.corners, unit(winding(&triangle.corners)));
            let slack = dot(normal.map(f64::abs), faces.tolerance);
            // Slanted faces that meet without sharing vertices do so only as well as floats allow.
            let play = if normal == Facing::nearest(normal).vector() { 0.0 } else { faces.tolerance[X] };
            let is_in_plane = |corner: Point| dot(sub(corner, a[0]), normal).abs() <= slack;
            for later @ (_, (other_node, other)) in tree.near(&bounds.padded(faces.tolerance, 1.0)) {
                if std::ptr::from_ref(later) <= std::ptr::from_ref(item) {
                    continue;
                }
                let b = &other.corners;
                // Nor does a door's panel lie any more exactly, as its node is turned.
                let is_turned = [node, other_node].iter().any(|node| node.name.starts_with("door_"));
                let play = if is_turned { faces.tolerance[X] } else { play };
                let overlap = is_in_plane(b[0])
                    && is_in_plane(b[1])
                    && is_in_plane(b[2])
                    && dot(unit(winding(b)), normal) > 0.999
                    && !parted(a, b, normal, play)
                    && !parted(b, a, normal, play);
                ensure!(!overlap, "{} at {a:?} overlaps {} at {b:?}", node.name, other_node.name);
            }
        }
    }
    Ok(())
}

/// Whether all of `b` lies outside one edge of `a`, or no more than `play` inside.
fn parted(a: &[Point; 3], b: &[Point; 3], normal: Point, play: f64) -> bool {
    edges(a).into_iter().any(|[from, to]| {
        let inward = cross(normal, sub(to, from));
        let outside = |corner: Point| {
            dot(sub(corner, from), inward) <= 1e-13 * dot(inward, inward) + play * dot(inward, inward).sqrt()
        };
        outside(b[0]) && outside(b[1]) && outside(b[2])
    })
}

fn material<'a>(level: &Survey<'a>, triangle: &Triangle) -> Result<&'a Material, String> {
    Ok(&level.model.materials[triangle.material.ok_or("it has no material")?])
}

/// Whether a material is what the test's specs make of its name.
fn as_specified(material: &Material) -> Verdict {
    let name = material.name.as_str();
    ensure!(material.texture.is_some() == (name != "tinted"), "{name} has or lacks a texture");
    ensure!(material.normal_map.is_some() || name != "bumpy", "bumpy has no normal map");
    let (factors, glow) = match name {
        "molten" => ([1.0, 1.0], [1.0, 0.0, 0.0]),
        "water" => ([0.15, 0.0], [0.0; 3]),
        _ => ([0.9, 0.0], [0.0; 3]),
    };
    ensure!(material.rough_and_metal.is_some() == (name == "molten"), "{name} has or lacks an ORM image");
    ensure!(material.occlusion == material.rough_and_metal, "{name} takes its occlusion from elsewhere");
    ensure!([material.roughness, material.metallic] == factors, "{name} has other factors than {factors:?}");
    ensure!(material.emissive == glow, "{name} glows {:?}", material.emissive);
    Ok(())
}

/// Each mesh has one material, from its list, with the images that the spec gives it.
pub fn materials(level: &Survey) -> Verdict {
    for (index, piece) in level.pieces.iter().enumerate() {
        let room = level.sidecar.rooms.get(index);
        let (look, trim) = (&piece.look, piece.look.trim.clone().filter(|_| piece.has_trim()));
        let floors = if room.is_some() { &look.floors } else { &look.corridor_floors };
        for (part, list) in [("floor", floors), ("walls", &look.walls), ("ceiling", &look.ceilings), ("trim", &trim)] {
            let Some(list) = list else { continue };
            let Node { name, triangles, .. } = level.part(piece, part)?;
            ensure!(triangles.iter().all(|t| t.material == triangles[0].material), "{name} mixes materials");
            let used = material(level, &triangles[0])?;
            ensure!(list.contains(&used.name.as_str()), "{name} is of {}, not of {list:?}", used.name);
            let as_stated = part != "floor" || room.is_none_or(|room| room.material == used.name);
            ensure!(as_stated, "{name} is of {}, unlike the sidecar", used.name);
            as_specified(used)?;
        }
    }
    for flight in &level.flights {
        let look = &level.pieces[flight.stairs.rooms[0]].look;
        for (part, list) in [("steps", &look.floors), ("walls", &look.walls)] {
            let Some(list) = list else { continue };
            each_triangle(&[level.flight_part(flight, part)?], |triangle| {
                let used = &material(level, triangle)?.name;
                ensure!(list.contains(&used.as_str()), "it is of {used}, not of {list:?}");
                Ok(())
            })?;
        }
    }
    Ok(())
}

/// Floors take their UVs from world x and z. Every face is textured in metres without stretch, walls upright.
pub fn uvs(level: &Survey) -> Verdict {
    let in_metres = |triangle: &Triangle| -> Result<[Point; 3], String> {
        let tile = level.spec.tile_size(&material(level, triangle)?.name);
        Ok(triangle.uvs.ok_or("it has no UVs")?.map(|[u, v]| [u * tile, 0.0, v * tile]))
    };
    each_triangle(&level.parts("floor"), |triangle| {
        for (uv, corner) in in_metres(triangle)?.into_iter().zip(triangle.corners) {
            ensure!(distance(uv, [corner[X], 0.0, corner[Z]]) <= level.slack, "a UV is {uv:?} in metres");
        }
        Ok(())
    })?;
    each_triangle(&level.drawn_nodes(), |triangle| {
        let play = 2.0 * (level.slack + warp(level, triangle));
        for ([a, b], [from, to]) in edges(&triangle.corners).into_iter().zip(edges(&in_metres(triangle)?)) {
            let (length, shown) = (distance(a, b), distance(from, to));
            ensure!((length - shown).abs() <= play, "{length} m show {shown} m of texture");
            let (standing, rise) = (winding(&triangle.corners)[Y] == 0.0, b[Y] - a[Y]);
            ensure!(!standing || (to[Z] - from[Z] + rise).abs() <= play, "its texture is not upright");
        }
        Ok(())
    })
}

/// Under a normal map the tangent follows u, and the bitangent runs against v.
pub fn tangents(level: &Survey) -> Verdict {
    each_triangle(&level.drawn_nodes(), |triangle| {
        if material(level, triangle)?.normal_map.is_none() {
            return Ok(());
        }
        let ([a, b, c], uvs) = (triangle.corners, triangle.uvs.ok_or("it has no UVs")?);
        let [[u1, v1], [u2, v2]] = [1, 2].map(|i| [uvs[i][0] - uvs[0][0], uvs[i][1] - uvs[0][1]]);
        let sign = (u1 * v2 - u2 * v1).signum();
        let along_u = unit(step(scale(sub(b, a), v2 * sign), sub(c, a), -v1 * sign));
        let along_v = unit(step(scale(sub(c, a), u1 * sign), sub(b, a), -u2 * sign));
        let normal = unit(winding(&triangle.corners));
        // UVs are floats too, which turns the texture on a small face.
        let play = 0.05 + if level.spec.has_looks() { 2.0 * level.slack / thinness(&triangle.corners) } else { 0.0 };
        for (tangent, hand) in triangle.tangents.ok_or("it has a normal map and no tangents")? {
            ensure!(distance(tangent, along_u) < play, "the tangent {tangent:?} doesn't follow u");
            let bitangent = scale(cross(normal, tangent), hand);
            ensure!(distance(bitangent, scale(along_v, -1.0)) < play, "the handedness {hand} turns bumps into dents");
        }
        Ok(())
    })
}
