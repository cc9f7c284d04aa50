//! The trusted form of `[storeys]`.

#[derive(Debug)]
pub(crate) struct Storeys {
    pub count: usize,
    /// Metres from floor to floor.
    pub height: f64,
    /// Flights between each pair of storeys.
    pub stairs: usize,
    /// Cells along a flight.
    pub run: i32,
    /// In whole cells, rounded up.
    pub one_metre: i32,
    pub two_metres: i32,
}
