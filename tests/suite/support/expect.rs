//! Assertions on what findings say, and where they point.

use serde_json::Value;

use super::Report;

impl Report {
    /// Asserts that there are exactly these findings, in any order. Each is written as its rule,
    /// then its provinces if it has any, then its primary place, then any of its other places:
    ///
    /// ```text
    /// duplicate-color #1,2 definition.csv:3 definition.csv:2
    /// ```
    ///
    /// A place is a file's name without its folder and spaces, alone or with `:line`,
    /// `:line:column`, `@x,y` for a pixel, or `@x,y+WIDTHxHEIGHT` for a box.
    #[track_caller]
    pub fn finds(&self, expected: &[&str]) -> &Self {
        let mut unexpected: Vec<_> = self.findings().iter().collect();
        let mut missing = Vec::new();
        for wanted in expected {
            match unexpected.iter().position(|finding| fits(finding, wanted)) {
                Some(index) => drop(unexpected.remove(index)),
                None => missing.push(wanted),
            }
        }
        let unexpected: Vec<_> = unexpected.into_iter().map(describe).collect();
        assert!(
            missing.is_empty() && unexpected.is_empty(),
            "missing: {missing:#?}\nunexpected: {unexpected:#?}"
        );
        self
    }

    #[track_caller]
    pub fn finds_nothing(&self) -> &Self {
        self.finds(&[])
    }

    /// Asserts that a finding has these words in its message, its help or a label.
    #[track_caller]
    pub fn explains(&self, words: &str) -> &Self {
        let prose: Vec<_> = self.findings().iter().map(prose).collect();
        assert!(prose.iter().any(|text| text.contains(words)), "no {words:?} in {prose:#?}");
        self
    }
}

fn fits(finding: &Value, wanted: &str) -> bool {
    let (subject, places) = (subject(finding), places(finding));
    let Some(rest) = wanted.strip_prefix(&(subject + " ")) else { return false };
    let is_at = |place: &String, wanted: &str| {
        let detail = place.strip_prefix(wanted);
        detail.is_some_and(|detail| detail.is_empty() || detail.starts_with([':', '@']))
    };
    let mut wanted_places = rest.split(' ');
    wanted_places.next().is_some_and(|primary| is_at(&places[0], primary))
        && wanted_places.all(|wanted| places[1..].iter().any(|place| is_at(place, wanted)))
}

fn describe(finding: &Value) -> String {
    format!("{} {} ({})", subject(finding), places(finding).join(" "), prose(finding))
}

fn subject(finding: &Value) -> String {
    let ids: Vec<_> = items(&finding["provinces"]).map(Value::to_string).collect();
    let rule = finding["rule"].as_str().unwrap();
    if ids.is_empty() { rule.to_owned() } else { format!("{rule} #{}", ids.join(",")) }
}

fn places(finding: &Value) -> Vec<String> {
    let place = |location: &Value| {
        let name = location["file"].as_str().unwrap().rsplit('/').next().unwrap().replace(' ', "");
        let numbers = ["line", "column", "x", "y", "width", "height"];
        match numbers.map(|key| location[key].as_u64()) {
            [Some(line), Some(column), ..] => format!("{name}:{line}:{column}"),
            [.., Some(x), Some(y), Some(1), Some(1)] => format!("{name}@{x},{y}"),
            [.., Some(x), Some(y), Some(width), Some(height)] => {
                format!("{name}@{x},{y}+{width}x{height}")
            }
            _ => name,
        }
    };
    items(&finding["locations"]).map(place).collect()
}

fn prose(finding: &Value) -> String {
    let labels = items(&finding["locations"]).map(|location| &location["label"]);
    let texts = [&finding["message"], &finding["help"]].into_iter().chain(labels);
    texts.filter_map(Value::as_str).collect::<Vec<_>>().join(" | ")
}

fn items(list: &Value) -> impl Iterator<Item = &Value> {
    list.as_array().unwrap().iter()
}
