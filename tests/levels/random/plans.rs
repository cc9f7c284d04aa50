//! Plans that are sound by their making: a way leads from a hub to each side, and anything may lie off those ways.

use super::Dice;
use crate::spec::{Mark, Spec, Template};

/// Its sides are `narrowest` cells or more. It has two sockets or more if it `is_passed`.
pub fn plan(
    dice: &mut Dice,
    spec: &Spec,
    name: &'static str,
    narrowest: i64,
    floor: &'static str,
    is_passed: bool,
) -> Template {
    let width = spec.corridors.as_ref().map_or(1, |corridors| corridors.width);
    let way = ((1.0 / spec.cell_size - 1e-9).ceil() as i64).min(width);
    let size = [0; 2].map(|_| narrowest.max(width + 2) + dice.pick(&[0, 1, 2, 4, 6, 9]));
    let has_sockets = dice.chance(80);
    let mut rows = vec![vec![dice.pick(&['#', '#', ' ']); size[0] as usize + 2]; size[1] as usize + 2];
    let mut paint = |[a, b]: [[i64; 2]; 2], character: char| {
        for (x, z) in (a[0]..b[0].min(size[0] + 1)).flat_map(|x| (a[1]..b[1].min(size[1] + 1)).map(move |z| (x, z))) {
            rows[(z + 1) as usize][(x + 1) as usize] = character;
        }
    };
    paint([[0, 0], size], '.');
    // With no sockets, a solid prop could be in the way of a door anywhere.
    let marks = ['#', '#', '#', 'o', '~', '~', 'v', '=', '?', 'P', 'ㅎ', 'F', 'x', if has_sockets { 'A' } else { 'P' }];
    for _ in 0..size[0] * size[1] * dice.pick(&[0, 5, 15, 30, 60]) / 100 {
        let (at, character) = (size.map(|side| dice.between(0, side - 1)), dice.pick(&marks));
        let most = if "#~v=".contains(character) { 3 } else { 1 };
        paint([at, [0, 1].map(|axis| (at[axis] + dice.between(1, most)).min(size[axis]))], character);
    }
    let hub = size.map(|side| dice.between(0, side - way));
    let first = dice.between(0, 3);
    for turn in 0..4 {
        let side = (first + turn) % 4;
        let (out, along, is_high) = ((side % 2) as usize, 1 - (side % 2) as usize, side >= 2);
        let length = (width + dice.pick(&[0, 0, 0, 1, 4])).min(size[along] - 2);
        let start = dice.between(1, size[along] - 1 - length);
        let mut strip = |across: [i64; 2], outward: [i64; 2], character| {
            paint(
                [0, 1].map(|end| if along == 0 { [across[end], outward[end]] } else { [outward[end], across[end]] }),
                character,
            );
        };
        let (porch, edge) = if is_high { (size[out] - way, size[out]) } else { (0, -1) };
        strip([start, start + length], [porch, porch + way], '.');
        strip([start, start + way], [porch.min(hub[out]), porch.max(hub[out]) + way], '.');
        strip([start.min(hub[along]), start.max(hub[along]) + way], [hub[out], hub[out] + way], '.');
        if has_sockets && (turn == 0 || turn == 1 && is_passed || dice.chance(50)) {
            strip([start, start + length], [edge, edge + 1], '+');
        }
    }
    wall_up(&mut rows, hub.map(|index| index as usize + 1));
    let (chance, facing) = (Some(0.5), Some(dice.pick(&["north", "east", "south", "west"])));
    let legend = vec![
        ('o', Mark { wall: true, chance, ..Mark::default() }),
        ('~', Mark { pit: Some(0.6), floor: Some(floor), ..Mark::default() }),
        ('v', Mark { pit: Some(dice.pick(&[0.05, 0.6, 2.0])), ..Mark::default() }),
        ('?', Mark { pit: Some(0.3), chance, ..Mark::default() }),
        ('=', Mark { floor: Some(floor), ..Mark::default() }),
        ('A', Mark { props: vec!["altar"], facing, chance: chance.filter(|_| dice.chance(30)), ..Mark::default() }),
        ('P', Mark { props: vec!["priest"], facing, ..Mark::default() }),
        ('ㅎ', Mark { props: vec!["hoard", "priest"], ..Mark::default() }),
        ('F', Mark { props: vec!["flag"], ..Mark::default() }),
        ('x', Mark { props: vec!["priest"], pit: Some(0.6), ..Mark::default() }),
    ];
    Template { name, rows, legend, turn: dice.chance(75), furnish: dice.chance(80), indent: dice.pick(&[0, 0, 4]) }
}

/// Makes wall of all that isn't joined to the hub when every wall stands, but for a chance wall beside what is.
fn wall_up(rows: &mut [Vec<char>], hub: [usize; 2]) {
    let (mut reached, mut ahead) = (Vec::new(), vec![hub]);
    while let Some([x, z]) = ahead.pop() {
        if !"#+ ".contains(rows[z][x]) && !reached.contains(&[x, z]) {
            reached.push([x, z]);
            ahead.extend([[x - 1, z], [x + 1, z], [x, z - 1], [x, z + 1]].into_iter().filter(|_| rows[z][x] != 'o'));
        }
    }
    for (z, row) in rows.iter_mut().enumerate() {
        let lost = row
            .iter_mut()
            .enumerate()
            .filter(|(x, character)| !"+ ".contains(**character) && !reached.contains(&[*x, z]));
        lost.for_each(|(_, character)| *character = '#');
    }
}
