//! The pieces of both kinds of page. Whatever a student wrote passes through [`text`].

use std::borrow::Cow;

use crate::evidence::Picture;

const SQUARE: usize = 24;

pub fn text(text: &str) -> Cow<'_, str> {
    html_escape::encode_quoted_attribute(text)
}

/// The page can run no script and load nothing, whatever is in it.
pub fn page(title: &str, body: &str) -> String {
    format!(
        "<!doctype html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n\
         <meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n\
         <meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; style-src 'unsafe-inline'\">\n\
         <title>{0}</title>\n<style>\n{1}</style>\n<main>\n<h1>{0}</h1>\n{body}</main>\n</html>\n",
        text(title),
        include_str!("page.css")
    )
}

/// The cells are markup already, and the first row has the headings.
pub fn table(rows: impl IntoIterator<Item = Vec<String>>) -> String {
    let row = |(index, cells): (usize, Vec<String>)| {
        let tag = if index == 0 { "th" } else { "td" };
        format!(
            "<tr>{}</tr>\n",
            cells.iter().map(|cell| format!("<{tag}>{cell}</{tag}>")).collect::<String>()
        )
    };
    format!(
        "<div class=\"scroll\"><table>\n{}</table></div>\n",
        rows.into_iter().enumerate().map(row).collect::<String>()
    )
}

pub fn plain_table(rows: &[Vec<String>]) -> String {
    table(rows.iter().map(|row| row.iter().map(|cell| text(cell).into_owned()).collect()))
}

/// A board with lettered rows and columns. Squares that differ from `compared` are outlined.
pub fn board(picture: &Picture, compared: Option<&Picture>) -> String {
    let (size, half) = (picture.size.max(1), SQUARE / 2);
    let mut shapes = String::new();
    for (index, letter) in ('A'..='Z').take(size).enumerate() {
        let along = (index + 1) * SQUARE + half;
        shapes += &format!(
            "<text x=\"{along}\" y=\"{half}\">{letter}</text><text x=\"{half}\" y=\"{along}\">{letter}</text>"
        );
    }
    let mut outlines = String::new();
    for (square, symbol) in picture.squares.chars().enumerate() {
        let (x, y) = ((square % size + 1) * SQUARE, (square / size + 1) * SQUARE);
        let (across, down) = (x + half, y + half);
        let rectangle = |class| {
            format!(
                "<rect class=\"{class}\" x=\"{x}\" y=\"{y}\" width=\"{SQUARE}\" height=\"{SQUARE}\"/>"
            )
        };
        shapes += &rectangle(if picture.played == Some(square) { "played" } else { "square" });
        shapes += &match symbol {
            '*' | '+' => format!(
                "<circle class=\"{}\" cx=\"{across}\" cy=\"{down}\" r=\"9\"/>",
                if symbol == '*' { "black" } else { "white" }
            ),
            '.' => String::new(),
            _ => format!(
                "<text class=\"mark\" x=\"{across}\" y=\"{down}\">{}</text>",
                if symbol == 'X' { 'X' } else { '?' }
            ),
        };
        outlines.extend(
            compared
                .filter(|other| other.squares.chars().nth(square) != Some(symbol))
                .map(|_| rectangle("wrong")),
        );
    }
    let (side, title) = ((size + 1) * SQUARE + 2, text(&picture.title));
    format!(
        "<figure><svg role=\"img\" aria-label=\"{title}\" viewBox=\"0 0 {side} {side}\" width=\"{side}\">{shapes}{outlines}</svg><figcaption>{title}</figcaption></figure>\n"
    )
}
