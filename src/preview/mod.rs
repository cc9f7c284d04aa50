//! The page that shows levels: as one file for `report`, and served live for `preview`.

mod boxes;
mod catalog;
mod draft;
mod html;
mod live;
mod report;
mod server;
mod slot;
mod survey;

pub(crate) use live::Live;
pub(crate) use report::{Report, report};
pub(crate) use server::Server;
