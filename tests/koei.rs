//! Runs `koei-lint` on made-up files built around the formats' worked examples.
#![cfg(feature = "koei")]

use std::fs;
use std::process::Command;

const ICELAND: &str = "34 A6 42 AE 71 00 20 20 20 20 20 20 20 20 20 20 10 06 08";
const PORTUGAL: &str = "B8 B2 B5 E5 A4 FA A4 FD B0 EA 00 20 20 20 20 20 20 20 20 2F 9F 00";
const ICELAND_AT: usize = 0x207 + 52 * 19;
const PORTUGAL_AT: usize = 0x62F;
/// The second of 33 countries.
const NEIGHBOUR_AT: usize = PORTUGAL_AT + 88;
const YOSHIDA_AT: usize = 0x0078_C938 - 0x0078_BE1C;

fn hex(text: &str) -> Vec<u8> {
    text.split_whitespace().map(|byte| u8::from_str_radix(byte, 16).unwrap()).collect()
}

fn edited(mut file: Vec<u8>, offset: usize, bytes: &str) -> Vec<u8> {
    let bytes = hex(bytes);
    file[offset..offset + bytes.len()].copy_from_slice(&bytes);
    file
}

fn text_field(text: &str, len: usize) -> Vec<u8> {
    let mut field = encoding_rs::BIG5.encode(text).0.into_owned();
    field.push(0);
    field.resize(len, 0x20);
    field
}

fn scenario(countries: u8) -> Vec<u8> {
    let mut file = [hex("A4 04"), text_field("草原", 17), text_field("序", 500)].concat();
    for id in 0..56 {
        file.extend([vec![id], text_field("平原", 15), vec![21, 0, 0]].concat());
    }
    for index in 0..countries {
        file.extend([text_field("王國", 19), vec![100 + index, index, 0]].concat());
        file.extend([5, 0].repeat(countries.into()));
    }
    file.extend((0..=255).cycle().take(2000)); // Stands for the undocumented tables.
    edited(edited(file, ICELAND_AT, ICELAND), PORTUGAL_AT, PORTUGAL)
}

fn castle_table() -> Vec<u8> {
    let yoshida = "01 00 02 00 03 00 00 00 20 A1 07 00 04 05 06 00 07 00 08 00 \
                   90 01 0A 0B 0C 0C 0D 0E 0F 00 10 00 11 00 12 00";
    edited(vec![0; 180 * 36], YOSHIDA_AT, yoshida)
}

struct Run {
    code: i32,
    stdout: String,
    stderr: String,
}

impl Run {
    #[track_caller]
    fn shows(&self, text: &str) -> &Self {
        assert!(self.stdout.contains(text), "no {text:?} in\n{}{}", self.stdout, self.stderr);
        self
    }

    #[track_caller]
    fn clean(&self) -> &Self {
        assert_eq!(self.shows(": 0 errors, 0 warnings").code, 0);
        self
    }

    #[track_caller]
    fn one_error(&self, text: &str) -> &Self {
        assert_eq!(self.shows(text).shows(": 1 error, 0 warnings").code, 1);
        self
    }

    #[track_caller]
    fn one_warning(&self, text: &str) -> &Self {
        assert_eq!(self.shows(text).shows(": 0 errors, 1 warning\n").code, 0);
        self
    }
}

fn run_with(files: &[(&str, &[u8])], args: &str, adjust: impl FnOnce(&mut Command)) -> Run {
    let folder = tempfile::tempdir().unwrap();
    for (name, bytes) in files {
        fs::write(folder.path().join(name), bytes).unwrap();
    }
    let mut command = Command::new(env!("CARGO_BIN_EXE_koei-lint"));
    adjust(command.current_dir(&folder).args(args.split_whitespace()).env_remove("CLICOLOR_FORCE"));
    let output = command.output().unwrap();
    let [stdout, stderr] =
        [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    Run { code: output.status.code().unwrap(), stdout, stderr }
}

fn run(files: &[(&str, &[u8])], args: &str) -> Run {
    run_with(files, args, |_| {})
}

fn lint(file: &[u8], options: &str) -> Run {
    run(&[("SCEDAT3.ck", file)], &format!("scenario SCEDAT3.ck {options}"))
}

fn lint_edit(offset: usize, bytes: &str) -> Run {
    lint(&edited(scenario(33), offset, bytes), "--countries 33")
}

fn lint_castles(file: &[u8], options: &str) -> Run {
    run(&[("dump.bin", file)], &format!("castles dump.bin {options}"))
}

#[test]
fn the_scenario_examples_decode() {
    let file = edited(edited(scenario(33), PORTUGAL_AT + 24, "2A 11"), NEIGHBOUR_AT + 22, "2A 11");
    lint(&file, "--countries 33").clean();
    let dump = lint(&file, "--countries 33 --dump");
    dump.shows("\nscenario,,0x0000,草原,,,,,,,,,,1189,序\n")
        .shows("\nregion,52,0x05E3,冰島,52,16,6,8,")
        .shows("\ncountry,0,0x062F,葡萄牙王國,47,,,,159,")
        .shows("\nrelation,0,0x0647,葡萄牙王國,,,,,,1,10,18,1,,\n");
    let records = csv::Reader::from_reader(dump.stdout.as_bytes()).into_records();
    assert_eq!(records.map(Result::unwrap).count(), 1 + 56 + 33 + 33 * 33);
}

#[test]
fn the_castle_examples_decode() {
    lint_castles(&castle_table(), "").clean();
    lint_castles(&castle_table(), "--dump")
        .shows(
            "\n79,0x0078C938,吉田城,1,2,3,500000,4,5,6,7,8,400,10,11,12,12,13,14,15,16,17,18,61\n",
        )
        .shows("\n179,0x0078D748,出水城,");
}

#[test]
fn each_scenario_takes_its_own_count_from_the_exe() {
    for (name, offset) in [
        ("SCEDAT1.ck", "90A4B"),
        ("scedat2.CK", "90A58"),
        ("SCEDAT3.ck", "90A5F"),
        ("SCEDAT4.ck", "90A66"),
    ] {
        let with_count = |count| {
            let exe = edited(vec![0; 0x91000], usize::from_str_radix(offset, 16).unwrap(), count);
            run(
                &[(name, &scenario(33)), ("CKW95.exe", &exe)],
                &format!("scenario {name} --exe CKW95.exe"),
            )
        };
        with_count("21").clean();
        with_count("22").one_error(&format!("CKW95.exe at {offset}\n"));
    }
}

#[test]
fn a_wrong_count_is_one_error_that_gives_the_right_one() {
    for actual in [2, 33, 80] {
        let file = scenario(actual);
        for declared in [0, 1, 2, 3, 11, 32, 33, 34, 77, 79, 80, 81, 255] {
            let run = lint(&file, &format!("--countries {declared}"));
            if declared == actual {
                run.clean();
            } else {
                run.one_error(&format!("a count of {actual} (hex {actual:02X}) would fit"));
            }
        }
    }
    lint(&scenario(1), "--countries 1").clean();
    lint(&scenario(81), "--countries 81").one_error("above the game's limit of 80");
}

#[test]
fn a_broken_name_does_not_hide_the_right_count() {
    let file = edited(scenario(33), NEIGHBOUR_AT, "FF");
    lint(&file, "--countries 34").shows("a count of 33").shows(": 2 errors, 0 warnings");
}

#[test]
fn a_short_file_is_one_error() {
    for len in [0, 1, 600, PORTUGAL_AT, PORTUGAL_AT + 30, 3000, PORTUGAL_AT + 33 * 88 - 1] {
        lint(&scenario(33)[..len], "--countries 33").one_error("SCEDAT3.ck is too short");
    }
    lint(&scenario(33)[..PORTUGAL_AT + 33 * 88], "--countries 33").clean();
}

#[test]
fn an_inserted_or_deleted_byte_is_one_error() {
    for offset in
        [10, 100, 0x207 + 10, ICELAND_AT + 10, PORTUGAL_AT + 15, NEIGHBOUR_AT + 30 * 88 + 30]
    {
        let (mut longer, mut shorter) = (scenario(33), scenario(33));
        longer.insert(offset, 0x20);
        shorter.remove(offset);
        lint(&longer, "--countries 33").one_error("error[out-of-step]");
        lint(&shorter, "--countries 33").one_error("error[out-of-step]");
    }
    lint(&[0; 9000], "--countries 33").one_error("error[out-of-step]");
}

#[test]
fn text_needs_a_terminator_and_valid_big5() {
    for (offset, len) in
        [(2, 17), (0x13, 500), (ICELAND_AT + 1, 15), (PORTUGAL_AT, 19), (PORTUGAL_AT + 32 * 88, 19)]
    {
        lint_edit(offset, &"41 ".repeat(len)).one_error("has no terminator");
        lint_edit(offset, "41 A4 00")
            .one_error(&format!("at {:04X}\n", offset + 1))
            .shows("not valid Big5");
    }
    lint_edit(ICELAND_AT + 6, &"00 ".repeat(10)).clean();
}

#[test]
fn values_stay_in_range() {
    lint_edit(ICELAND_AT, "38").one_error("region 52 (冰島) has id 56");
    lint_edit(ICELAND_AT + 16, "16 FF 0A").clean();
    lint_edit(ICELAND_AT + 16, "17").one_error("has landmass 23");
    lint_edit(ICELAND_AT + 18, "0B").one_error("has climate 11");
    lint_edit(PORTUGAL_AT + 20, "F3 01").clean();
    lint_edit(PORTUGAL_AT + 20, "F4 01").one_error("country 0 (葡萄牙王國) has ruler 500");
    lint_edit(PORTUGAL_AT + 25, "20").one_error("with country 1 (王國) has marriage flag 2");
}

#[test]
fn a_finding_underlines_its_bytes() {
    lint_edit(ICELAND_AT + 18, "0B").shows(concat!(
        "  ┌─ SCEDAT3.ck at 05F5\n",
        "  │\n",
        "1 │ 000005F0  20 20 20 10 06 0B 35 A5 AD AD EC 00 20 20 20 20\n",
        "  │                          ^^ must be 0 to 10\n",
    ));
}

#[test]
fn the_menu_cuts_a_long_introduction() {
    lint_edit(0x13, &("41 ".repeat(448) + "00")).clean();
    lint_edit(0x13, &("41 ".repeat(449) + "00")).one_warning("is 449 bytes long");
}

#[test]
fn repeats_are_warnings() {
    lint_edit(ICELAND_AT, "00").one_warning("region 52 (冰島) shares id 0 with region 0");
    lint_edit(NEIGHBOUR_AT + 19, "2F").one_warning("shares id 47 with country 0");
    lint_edit(NEIGHBOUR_AT + 20, "9F").one_warning("shares ruler 159 with country 0");
}

#[test]
fn one_sided_ties_are_warnings() {
    lint_edit(PORTUGAL_AT + 24, "0A 00").clean();
    lint_edit(PORTUGAL_AT + 24, "00 01").one_warning("records an alliance with country 1");
    lint_edit(NEIGHBOUR_AT + 22, "00 10").one_warning("records a marriage with country 0");
    lint_edit(PORTUGAL_AT + 24, "2A 11").one_warning("an alliance and a marriage");
}

#[test]
fn castle_values_above_their_tops_are_warnings() {
    let high_yield = edited(castle_table(), YOSHIDA_AT + 20, "91 01");
    lint_castles(&high_yield, "").one_warning("castle 79 (吉田城) at 0078C938 has yield 401");
    assert_eq!(lint_castles(&high_yield, "--fail-on warning").code, 1);
    let high_mines = [vec![0xFF; 0xE1C], edited(castle_table(), YOSHIDA_AT + 24, "0D")].concat();
    lint_castles(&high_mines, "--base 0x78B000").one_warning("has mines 13").shows("at 1950\n");
}

#[test]
fn a_dump_without_the_table_is_one_error() {
    let table = castle_table();
    lint_castles(&table[1..], "").one_error("it has 6479 of 6480 bytes");
    lint_castles(&table, "--base 78BE1D").one_error("starts after the first castle");
    lint_castles(&table, "--base 400000").one_error("does not hold the castle table");
    lint_castles(&[0; 6480], "").one_error("every record is the same");
    let noise: Vec<u8> = (0..=255).cycle().take(6480).collect();
    lint_castles(&noise, "").one_error("records have values above their tops");
}

#[test]
fn a_check_that_cannot_run_says_why() {
    let file = scenario(33);
    let files: [(&str, &[u8]); _] = [("SCEDAT3.ck", &file), ("mine.ck", &file), ("a.exe", b"MZ")];
    for (args, cause) in [
        ("scenario SCEDAT3.ck", "--countries"),
        ("scenario SCEDAT3.ck --exe a.exe --countries 33", "cannot be used with"),
        ("scenario SCEDAT3.ck --exe a.exe", "a.exe ends before the country count"),
        ("scenario mine.ck --exe a.exe", "which scenario mine.ck is"),
        ("castles absent.bin", "cannot read absent.bin"),
        ("castles .", "not a regular file"),
        ("castles mine.ck --base xyz", "hexadecimal"),
    ] {
        let run = run(&files, args);
        assert!(run.code == 2 && run.stderr.contains(cause), "{args}: {}", run.stderr);
    }
}

#[test]
fn control_bytes_are_spelled_out() {
    let file = edited(scenario(33), ICELAND_AT, "38 1B 5B 32 4A");
    let run = lint(&file, "--countries 33 --dump");
    for output in [run.stdout, run.stderr] {
        assert!(output.contains(r"\u{1b}[2J") && !output.contains('\x1b'), "{output}");
    }
}

#[test]
fn a_closed_pipe_keeps_the_verdict() {
    for (options, code) in [("--countries 33 --dump", 0), ("--countries 34", 1)] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let run =
            run_with(&[("s.ck", &scenario(33))], &format!("scenario s.ck {options}"), |command| {
                command.stdout(writer);
            });
        assert_eq!(run.code, code, "{}", run.stderr);
    }
}
