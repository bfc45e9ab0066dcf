//! The decoded records as CSV.

use std::fmt::Display;

use crate::castles::{Castle, FIELDS, POPULATION};
use crate::scenario::Scenario;

/// The game adds this to the stored population.
const POPULATION_BASE: u32 = 50;

#[rustfmt::skip]
const SCENARIO_COLUMNS: [&str; 15] = [
    "record", "index", "offset", "name", "id", "landmass", "culture", "climate", "ruler",
    "toward", "friendship", "alliance", "marriage", "start_year", "introduction",
];

/// All kinds of record share one table, so that any CSV reader can load it.
pub fn scenario(scenario: Option<&Scenario>) -> csv::Result<Vec<u8>> {
    let mut rows = vec![SCENARIO_COLUMNS.map(String::from).to_vec()];
    let Some(scenario) = scenario else { return to_csv(&rows) };
    let mut add = |record: &str, offset: usize, name: &str, cells: &[(&str, &dyn Display)]| {
        let offset = format!("0x{offset:04X}");
        let common: [(&str, &dyn Display); _] =
            [("record", &record), ("offset", &offset), ("name", &name)];
        let cell = |column| common.iter().chain(cells).find(|(key, _)| *key == column);
        let text = |column| cell(column).map(|(_, value)| value.to_string()).unwrap_or_default();
        rows.push(SCENARIO_COLUMNS.map(text).to_vec());
    };
    let (title, introduction) = (scenario.title.decoded(), scenario.introduction.decoded());
    add(
        "scenario",
        0,
        &title,
        &[("start_year", &scenario.start_year), ("introduction", &introduction)],
    );
    for region in &scenario.regions {
        add(
            "region",
            region.offset,
            &region.name.decoded(),
            &[
                ("index", &region.index),
                ("id", &region.id),
                ("landmass", &region.landmass),
                ("culture", &region.culture),
                ("climate", &region.climate),
            ],
        );
    }
    for country in &scenario.countries {
        let index = &country.index;
        let name = country.name.decoded();
        add(
            "country",
            country.offset,
            &name,
            &[("index", index), ("id", &country.id), ("ruler", &country.ruler)],
        );
        for (toward, relation) in country.relations.iter().enumerate() {
            add(
                "relation",
                country.relation_offset(toward),
                &name,
                &[
                    ("index", index),
                    ("toward", &toward),
                    ("friendship", &relation.friendship),
                    ("alliance", &relation.alliance),
                    ("marriage", &relation.marriage),
                ],
            );
        }
    }
    to_csv(&rows)
}

pub fn castles(castles: &[Castle]) -> csv::Result<Vec<u8>> {
    let header = ["index", "address", "name"].into_iter().chain(FIELDS.map(|(name, _)| name));
    let mut rows = vec![header.chain(["population_shown"]).map(String::from).collect()];
    for castle in castles {
        let address = format!("0x{:08X}", castle.address());
        let mut row = vec![castle.index.to_string(), address, castle.name.to_owned()];
        row.extend(castle.values.map(|value| value.to_string()));
        row.push((castle.values[POPULATION] + POPULATION_BASE).to_string());
        rows.push(row);
    }
    to_csv(&rows)
}

fn to_csv(rows: &[Vec<String>]) -> csv::Result<Vec<u8>> {
    let mut writer = csv::Writer::from_writer(Vec::new());
    rows.iter().try_for_each(|row| writer.write_record(row.iter().map(|cell| as_text(cell))))?;
    writer.into_inner().map_err(|error| error.into_error().into())
}

/// A spreadsheet runs a cell that starts like a formula, unless an apostrophe stands before it.
fn as_text(cell: &str) -> String {
    let is_formula = cell.trim_start().starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠']);
    if is_formula && cell.parse::<i64>().is_err() { format!("'{cell}") } else { cell.to_owned() }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_cell_is_a_formula() {
        let row = ["=1+1", " @A1", "-A1", "+A1", "-5", "a=b"].map(String::from).to_vec();
        assert_eq!(to_csv(&[row]).unwrap(), b"'=1+1,' @A1,'-A1,'+A1,-5,a=b\n");
    }
}
