//! What every level must keep. Each check reads a survey and names the first fault it finds.

mod arranged;
mod ceilings;
mod clutter;
mod corridors;
mod doors;
mod floors;
mod flow;
mod handmade;
mod joints;
mod mounts;
mod navmesh;
mod nodes;
mod options;
mod outlines;
mod panels;
mod partition;
mod places;
mod plan;
mod plot;
mod props;
mod rays;
pub mod seams;
mod shapes;
mod sidecar;
mod stairs;
pub mod styles;
mod surfaces;
mod trace;
mod trim;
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
    ("sizes", handmade::sizes),
    ("stairs placed", stairs::placed),
    ("styles", styles::named),
    ("shapes listed", shapes::listed),
    ("props listed", props::listed),
    ("nodes", nodes::hierarchy),
    ("collision", nodes::collision),
    ("winding", surfaces::wound),
    ("overlap", surfaces::no_overlap),
    ("materials", surfaces::materials),
    ("uvs", surfaces::uvs),
    ("tangents", surfaces::tangents),
    ("floors", floors::cover_the_plan),
    ("outlines", outlines::as_listed),
    ("as drawn", handmade::as_drawn),
    ("pits", handmade::pits),
    ("split lines", partition::split_lines),
    ("clearance", corridors::clearance),
    ("doors", doors::one_at_each_end),
    ("full width", corridors::full_width),
    ("floor seams", floors::seamless),
    ("walk", floors::walkable),
    ("outlines hold", outlines::hold_doors_and_flights),
    ("shapes", shapes::true_to_their_names),
    ("shapes keep ways", outlines::keep_the_ways),
    ("centres", outlines::centres),
    ("heights", styles::heights),
    ("graph", sidecar::graph),
    ("main path", plot::main_path),
    ("locks", plot::locks),
    ("gates", flow::gates),
    ("flow played", flow::played),
    ("flow traced", trace::traced),
    ("roles", plot::roles),
    ("steps", stairs::steps),
    ("steps welded", stairs::welded),
    ("headroom", stairs::headroom),
    ("shaft", stairs::shaft),
    ("ramp", stairs::ramp),
    ("walls solid", walls::solid),
    ("walls clear", walls::leave_the_way_clear),
    ("walls merged", walls::merged),
    ("doorways open", walls::doorways_open),
    ("rock", shapes::rock_is_rough),
    ("ceilings", ceilings::cover_the_floor),
    ("ceiling forms", ceilings::forms),
    ("eaves", ceilings::leave_headroom),
    ("trim", trim::along_the_walls),
    ("panels", panels::like_their_walls),
    ("joints", joints::closed),
    ("rays", rays::from_inside),
    ("rays from outside", rays::from_outside),
    ("prop counts", props::counts),
    ("prop models", props::models),
    ("members", arranged::members),
    ("totals", arranged::totals),
    ("grid points", arranged::grid_points),
    ("grid filled", arranged::grid_filled),
    ("stored once", props::stored_once),
    ("lights", props::lights),
    ("most lights", options::most_lights),
    ("stretched", options::stretched),
    ("optional", options::optional_where_it_fits),
    ("prop colliders", props::colliders),
    ("prop places", places::as_asked),
    ("prop corners", mounts::corners),
    ("prop spacing", mounts::spacing),
    ("props hung", mounts::hung_on_a_face),
    ("props inside", clutter::inside),
    ("props apart", clutter::apart),
    ("props off pits", handmade::props_off_pits),
    ("way", clutter::leave_a_way),
    ("plan ways", handmade::ways),
    ("navmesh whole", navmesh::whole),
    ("navmesh slivers", navmesh::no_slivers),
    ("navmesh clear", navmesh::clear_of_walls),
    ("navmesh ramps", navmesh::ramps),
    ("navmesh reach", navmesh::reaches_everywhere),
    ("navmesh past props", navmesh::leads_past_props),
    ("places", sidecar::places),
    ("metrics", sidecar::metrics),
    ("rules", plot::rules),
    ("retried seed", options::retried_seed),
    ("layout kept", styles::layout_kept),
    ("plan", plan::agrees),
];

pub fn judge(level: &Level) -> Verdict {
    let survey = Survey::new(level);
    ALL.iter().try_for_each(|(name, check)| check(&survey).map_err(|fault| format!("{name}: {fault}")))
}
