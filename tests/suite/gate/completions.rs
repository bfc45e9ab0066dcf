//! `completions`

use super::assert_refused;
use crate::support::TestMod;

#[test]
fn each_shell_learns_the_commands_and_the_flags() {
    let folder = TestMod::empty();
    for shell in ["bash", "zsh", "fish", "powershell", "elvish"] {
        let run = folder.run(&["completions", shell]);
        assert_eq!(run.code, 0, "{shell}");
        for word in ["eu4-maplint", "explain", "write-baseline", "vscode"] {
            assert!(run.stdout.contains(word), "{shell} lacks {word}");
        }
    }
    assert_refused(&folder.run(&["completions", "cmd"]), &["powershell"]);
}

#[cfg(unix)]
#[test]
fn bash_completes_a_flag_of_a_command() {
    use crate::support::Run;

    let folder = TestMod::empty();
    folder.write("script", folder.run(&["completions", "bash"]).stdout);
    let press_tab = r#"source ./script; COMP_WORDS=(eu4-maplint init --git); COMP_CWORD=2
        handler=$(complete -p eu4-maplint | sed 's/.*-F \([^ ]*\).*/\1/')
        $handler eu4-maplint --git init; echo "${COMPREPLY[@]}""#;
    let mut bash = std::process::Command::new("bash");
    assert_eq!(
        Run::of(bash.current_dir(&folder.root).args(["-c", press_tab])).stdout,
        "--github\n"
    );
}
