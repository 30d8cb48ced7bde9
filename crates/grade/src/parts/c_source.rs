//! What can be read off source code in C and its relatives, without compiling it.

use std::collections::BTreeSet;

const KEYWORDS: &str = "if while for switch return sizeof else do case int char void long short unsigned signed float double const defined _Alignof _Static_assert _Generic typeof __attribute__ pragma";

pub struct Code {
    /// Names, and single marks. Comments and the contents of quotes are left out.
    tokens: Vec<String>,
    pub comments: usize,
}

impl Code {
    /// `#` starts a comment in a script, and a directive in C.
    pub fn scan(text: &str, is_script: bool) -> Self {
        let (mut code, mut rest) = (Self { tokens: Vec::new(), comments: 0 }, text);
        let is_name = |symbol: char| symbol.is_alphanumeric() || symbol == '_';
        let comments: &[(&str, &str)] = if is_script {
            &[("#", "\n"), ("\"\"\"", "\"\"\"")]
        } else {
            &[("//", "\n"), ("/*", "*/")]
        };
        while let Some(first) = rest.chars().next() {
            if let Some((body, end)) =
                comments.iter().find_map(|(start, end)| Some((rest.strip_prefix(start)?, end)))
            {
                let (comment, after) = body.split_once(end).unwrap_or((body, ""));
                code.comments +=
                    comment.lines().filter(|line| line.contains(char::is_alphabetic)).count();
                rest = after;
                continue;
            }
            let mut length = first.len_utf8();
            if matches!(first, '"' | '\'') {
                let mut escaped = false;
                let closes = |symbol| {
                    let was_escaped = escaped;
                    escaped = symbol == '\\' && !escaped;
                    !was_escaped && (symbol == first || symbol == '\n')
                };
                length = rest[1..].find(closes).map_or(rest.len(), |end| end + 2);
            } else if is_name(first) {
                length = rest.find(|symbol| !is_name(symbol)).unwrap_or(rest.len());
                code.tokens.push(rest[..length].to_owned());
            } else if !first.is_whitespace() {
                code.tokens.push(first.to_string());
            }
            rest = &rest[length..];
        }
        code
    }

    /// Each name that a bracket follows, and whether a body follows the bracket that closes it.
    fn functions(&self) -> impl Iterator<Item = (&str, bool)> {
        let mut open = Vec::new();
        self.tokens.iter().enumerate().filter_map(move |(at, token)| {
            open.extend((token == "(").then_some(at));
            let start = open.pop_if(|_| token == ")")?.checked_sub(1)?;
            let is_macro = start > 0 && self.tokens[start - 1] == "define";
            let has_body =
                self.tokens.get(at + 1).is_some_and(|next| next == "{" || next == "throws");
            Some((self.tokens[start].as_str(), is_macro || has_body)).filter(|(name, _)| {
                name.starts_with(|first: char| first.is_alphabetic() || first == '_')
            })
        })
    }

    pub fn defines(&self, function: &str) -> bool {
        self.functions().any(|found| found == (function, true))
    }

    /// The functions that are called, but not defined.
    pub fn library_calls(&self) -> BTreeSet<&str> {
        // A name that also stands without a bracket is a type, a pointer to a function, or a constant.
        let bare = self
            .tokens
            .windows(2)
            .filter(|pair| pair[1] != "(" && pair[1] != ".")
            .map(|pair| pair[0].as_str());
        let own: BTreeSet<&str> = self
            .functions()
            .filter(|(_, is_defined)| *is_defined)
            .map(|(name, _)| name)
            .chain(bare)
            .chain(KEYWORDS.split(' '))
            .collect();
        self.functions()
            .map(|(name, _)| name)
            .filter(|name| !own.contains(name) && name.contains(char::is_lowercase))
            .collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_calls_of_functions_from_elsewhere_count() {
        let text = "#include <time.h>\n#define MAX(a, b) a\nint rand(void);\nint twice(int (*f)(int)) { return f(rand()); }\n\
            /* puts(\"x\") */ int main() { if (MAX(1, 2)) printf(\"abs(\\\"%c\", '\"'); return twice(time(0)); } // exit(1)";
        let code = Code::scan(text, false);
        assert_eq!((code.library_calls(), code.comments), (["printf", "rand", "time"].into(), 2));
    }
}
