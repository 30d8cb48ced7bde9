//! Finding players and events, however their names are typed.

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

/// The words of `text` without their case, accents and punctuation.
pub fn words(text: &str) -> Vec<String> {
    let plain: String = text.nfkd().filter(|&symbol| !is_combining_mark(symbol)).collect();
    let plain = plain.to_lowercase();
    let words = plain.split(|symbol: char| !symbol.is_alphanumeric());
    words.filter(|word| !word.is_empty()).map(str::to_owned).collect()
}

/// Whether each word of `query` is a word of `name`.
///
/// ```
/// use outflank_review::names::is_called;
///
/// assert!(is_called("Tastet Marc", "marc, TASTET") && is_called("Tastet Marc", "Tastet"));
/// assert!(!is_called("Adam", "Ada"));
/// ```
pub fn is_called(name: &str, query: &str) -> bool {
    let (own, wanted) = (words(name), words(query));
    name == query.trim() || !wanted.is_empty() && wanted.iter().all(|word| own.contains(word))
}

/// Whether each word of `query` is a part of a word of `text`.
///
/// ```
/// assert!(outflank_review::names::mentions("Championnat de Suède", "suede champ"));
/// ```
pub fn mentions(text: &str, query: &str) -> bool {
    let wanted = words(query);
    let own = if wanted.is_empty() { String::new() } else { words(text).join(" ") };
    wanted.iter().all(|word| own.contains(word))
}
