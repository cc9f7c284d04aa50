//! What every level must keep. Each check reads a survey and names the first fault it finds.

mod corridors;
mod doors;
mod floors;
mod navmesh;
mod nodes;
mod partition;
mod plan;
mod seams;
mod sidecar;
mod surfaces;
mod walls;

use crate::Verdict;
use crate::read::Level;
use crate::survey::Survey;

pub type Check = fn(&Survey) -> Verdict;

/// Later checks may rely on earlier ones, such as that every id is in range.
pub const ALL: &[(&str, Check)] = &[
    ("sidecar form", sidecar::form),
    ("sidecar header", sidecar::header),
    ("partition", partition::cuts),
    ("rooms", partition::rooms),
    ("nodes", nodes::hierarchy),
    ("collision", nodes::collision),
    ("winding", surfaces::wound),
    ("overlap", surfaces::no_overlap),
    ("materials", surfaces::materials),
    ("uvs", surfaces::uvs),
    ("tangents", surfaces::tangents),
    ("floors", floors::cover_the_plan),
    ("split lines", partition::split_lines),
    ("clearance", corridors::clearance),
    ("doors", doors::one_at_each_end),
    ("full width", corridors::full_width),
    ("floor seams", floors::seamless),
    ("walk", floors::walkable),
    ("graph", sidecar::graph),
    ("walls solid", walls::solid),
    ("walls clear", walls::leave_the_way_clear),
    ("walls merged", walls::merged),
    ("ceilings", walls::ceilings),
    ("rays", walls::no_ray_gets_out),
    ("navmesh whole", navmesh::whole),
    ("navmesh clear", navmesh::clear_of_walls),
    ("navmesh reach", navmesh::reaches_everywhere),
    ("places", sidecar::places),
    ("metrics", sidecar::metrics),
    ("plan", plan::agrees),
];

pub fn judge(level: &Level) -> Verdict {
    let survey = Survey::new(level);
    ALL.iter().try_for_each(|(name, check)| check(&survey).map_err(|fault| format!("{name}: {fault}")))
}
