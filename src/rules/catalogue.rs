//! Reads the pages of rules/, which are the one source of every explanation.

use std::collections::HashMap;
use std::sync::LazyLock;

use memchr::memmem;

use super::{GROUPS, Group};
use crate::finding::Effect;

/// A rule's part of its page, in Markdown, without its heading.
#[derive(Clone, Copy)]
pub(crate) struct Section {
    pub group: &'static str,
    pub markdown: &'static str,
    pub effect: Effect,
}

impl Group {
    /// The page's heading and introduction.
    pub fn introduction(&self) -> &'static str {
        self.page.split("\n## ").next().unwrap_or_default().trim()
    }

    fn sections(&self) -> impl Iterator<Item = (&'static str, Section)> {
        const HEADING: &str = "\n## ";
        // Every check reads all pages, and this search is many times quicker than `split`.
        let starts = Vec::from_iter(memmem::find_iter(self.page.as_bytes(), HEADING));
        let ends = starts.clone().into_iter().skip(1).chain([self.page.len()]);
        starts.into_iter().zip(ends).filter_map(|(start, end)| {
            let (name, markdown) = self.page[start + HEADING.len()..end].split_once('\n')?;
            Some((name.trim(), Section::new(self.name, markdown.trim())))
        })
    }
}

impl Section {
    fn new(group: &'static str, markdown: &'static str) -> Self {
        let section = Self { group, markdown, effect: Effect::None };
        let name = section.paragraph("Effect");
        let effect = Effect::WORST_FIRST.into_iter().find(|effect| effect.name() == name);
        Self { effect: effect.unwrap_or(Effect::None), ..section }
    }

    /// Every rule has a section, as a test makes sure.
    pub fn of(rule: &str) -> Self {
        static SECTIONS: LazyLock<HashMap<&str, Section>> =
            LazyLock::new(|| GROUPS.iter().flat_map(Group::sections).collect());
        SECTIONS.get(rule).copied().unwrap_or_else(|| Self::new("", ""))
    }

    /// One short sentence.
    pub fn summary(self) -> &'static str {
        self.markdown.lines().next().unwrap_or_default()
    }

    pub fn consequence(self) -> String {
        self.paragraph("What the game does")
    }

    /// The first paragraph under a label, on one line.
    pub fn paragraph(self, label: &str) -> String {
        let rest = self.markdown.split_once(&format!("**{label}:**")).map_or("", |(_, rest)| rest);
        let lines = rest.lines().map(str::trim).take_while(|line| !line.is_empty());
        lines.collect::<Vec<_>>().join(" ")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_pages_and_the_registry_agree() {
        for group in GROUPS {
            let documented: Vec<_> = group
                .sections()
                .map(|(name, section)| (name, section.paragraph("Severity")))
                .collect();
            let registered: Vec<_> =
                group.rules.iter().map(|rule| (rule.name, rule.severity.to_string())).collect();
            assert_eq!(documented, registered);
        }
    }

    #[test]
    fn every_rule_states_its_effect() {
        for (name, section) in GROUPS.iter().flat_map(Group::sections) {
            assert_eq!(
                section.paragraph("Effect"),
                section.effect.name(),
                "{name} needs a line `**Effect:** load`, or crash, play or none"
            );
        }
    }

    #[test]
    fn every_section_has_all_its_parts() {
        for (name, section) in GROUPS.iter().flat_map(Group::sections) {
            for label in
                ["What it checks", "What the game does", "How well this is known", "How to fix it"]
            {
                assert!(!section.paragraph(label).is_empty(), "{name} lacks `{label}`");
            }
            assert!(section.markdown.contains("**Example:**"), "{name} lacks an example");
            assert!(section.summary().ends_with('.'), "{name} lacks a summary");
        }
    }
}
