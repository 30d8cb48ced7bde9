//! `outflank.Position`.

use numpy::{PyArray1, PyArray3, PyArrayMethods};
use outflank_board::{Color, Move};
use outflank_learning::batch::after_action;
use outflank_learning::planes;
use outflank_records::Record;
use outflank_review::Diagram;
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::PyString;

use crate::arrays::signed;
use crate::errors::{board_size, invalid};

pub fn color_name(color: Color) -> String {
    color.to_string().to_lowercase()
}

pub fn color_named(name: &str) -> PyResult<Color> {
    let color = [Color::Black, Color::White]
        .into_iter()
        .find(|&color| color_name(color) == name.to_lowercase());
    color.ok_or_else(|| invalid(format!("the colour is {name:?}: use \"black\" or \"white\"")))
}

/// A square such as `"f5"`, `"pass"`, or an index row by row.
pub fn move_in(position: &outflank_board::Position, given: &Bound<'_, PyAny>) -> PyResult<Move> {
    if let Ok(text) = given.cast::<PyString>() {
        return text.to_cow()?.parse().map_err(invalid);
    }
    let Ok(action) = given.extract::<i64>() else {
        let kind = given.repr()?;
        return Err(PyTypeError::new_err(format!(
            "{kind} is not a move: give a square such as \"f5\", or its index"
        )));
    };
    match usize::try_from(action).ok().and_then(|index| position.size().square(index)) {
        Some(square) => Ok(square.into()),
        None => after_action(position, action).map(|_| Move::Pass).map_err(invalid),
    }
}

/// The discs on a board, and the side to move. It never changes: `play` gives a new one.
#[pyclass(frozen, eq, hash, module = "outflank")]
#[derive(Clone, PartialEq, Hash)]
pub struct Position(pub outflank_board::Position);

#[pymethods]
impl Position {
    #[new]
    fn new(text: &str) -> PyResult<Self> {
        Self::parse(text, 8)
    }

    /// The standard start of a board with `size` rows: an even number from 4 to 20.
    #[staticmethod]
    #[pyo3(signature = (size = 8))]
    fn start(size: i64) -> PyResult<Self> {
        Ok(Self(outflank_board::Position::start(board_size(size)?)))
    }

    /// Reads what `str()` writes, or the end of a transcript on a board of `size`.
    #[staticmethod]
    #[pyo3(signature = (text, size = 8))]
    fn parse(text: &str, size: i64) -> PyResult<Self> {
        Ok(Self(*Record::parse(text, board_size(size)?).map_err(invalid)?.game.position()))
    }

    /// The number of rows.
    #[getter]
    fn size(&self) -> usize {
        self.0.size().side()
    }

    /// `"black"` or `"white"`.
    #[getter]
    fn turn(&self) -> String {
        color_name(self.0.turn())
    }

    /// The number of empty squares.
    #[getter]
    fn empties(&self) -> usize {
        self.0.empties().len()
    }

    /// The squares that the side to move may play, row by row. A side that must pass has none.
    fn legal_moves(&self) -> Vec<String> {
        self.0.legal_moves().map(|square| square.to_string()).collect()
    }

    /// Whether the side to move has no move, and the other has.
    fn must_pass(&self) -> bool {
        self.0.must_pass()
    }

    /// Whether neither side can move.
    fn is_over(&self) -> bool {
        self.0.is_over()
    }

    /// The position after a square such as `"f5"`, its index, or `"pass"`. If the side to move must
    /// pass, a square is the other side's.
    fn play(&self, r#move: &Bound<'_, PyAny>) -> PyResult<Self> {
        let played = move_in(&self.0, r#move)?;
        let before = played.square().and_then(|_| self.0.play(Move::Pass).ok()).unwrap_or(self.0);
        before.play(played).map(Self).map_err(invalid)
    }

    /// The squares that have discs of one colour.
    fn discs(&self, color: &str) -> PyResult<Vec<String>> {
        Ok(self.0.discs(color_named(color)?).map(|square| square.to_string()).collect())
    }

    /// A colour's lead in discs if the game ended here, with the empty squares going to the leader.
    #[pyo3(signature = (color = "black"))]
    fn margin(&self, color: &str) -> PyResult<i32> {
        Ok(self.0.margin(color_named(color)?))
    }

    /// The one of its eight rotations and reflections that all of them share.
    fn canonical(&self) -> Self {
        Self(self.0.canonical())
    }

    /// An int8 array of shape (2, size, size): the discs of the side to move, then the other's.
    fn to_array<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyArray3<i8>>> {
        let mut bytes = vec![0; 2 * self.0.size().area()];
        planes::write(&self.0, &mut bytes);
        PyArray1::from_vec(py, signed(bytes)).reshape([2, self.size(), self.size()])
    }

    fn _repr_svg_(&self) -> String {
        Diagram::of(&self.0).to_svg(&format!("An Othello position, with {} to move", self.0.turn()))
    }

    fn __str__(&self) -> String {
        self.0.to_string()
    }

    fn __repr__(&self) -> String {
        format!("Position('{}')", self.0)
    }

    fn __getnewargs__(&self) -> (String,) {
        (self.__str__(),)
    }
}
