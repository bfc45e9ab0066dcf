//! The commands that fix. They reach what no edit in the editor can, such as a bitmap or a file of
//! the game, by writing to the disk as `--fix` does.

use lsp_server::ErrorCode;
use lsp_types::request::ApplyWorkspaceEdit;
use lsp_types::{ApplyWorkspaceEditParams, ExecuteCommandParams};

use super::capabilities::{FIX, FIX_ALL, UNDO};
use super::checker::Setup;
use super::client::{self, Reply};
use super::workspace::Workspace;
use super::{disk, help, workspace_edit};
use crate::engine::Project;
use crate::host::Selection;
use crate::output::printable::printable;

/// The first argument is the address of the mod or of any file in it. The second is a finding's
/// fingerprint, for the command that fixes one.
pub(super) fn start(workspace: &Workspace, reply: Reply, params: ExecuteCommandParams) {
    let argument = |index: usize| params.arguments.get(index)?.as_str();
    let open = argument(0).and_then(|uri| workspace.mod_of(&uri.parse().ok()?));
    let (open, selection) = match (open, &*params.command, argument(1)) {
        (Some(open), FIX, Some(fingerprint)) => (open, Selection::one(fingerprint)),
        (Some(open), FIX_ALL, _) => (open, Selection::default()),
        (Some(open), UNDO, _) => {
            disk::offer_undo(&open.setup).unwrap_or_else(client::inform);
            return reply.send(());
        }
        (_, command, _) => {
            let message = format!("{} is unknown, or names no open mod", printable(command));
            return reply.refuse(ErrorCode::InvalidParams, message);
        }
    };
    open.checker.run(reply, move |reply, setup, checked| {
        let project = checked.map(|checked| &checked.project).map_err(help::of_error);
        project.and_then(|project| fix(setup, project, &selection)).unwrap_or_else(client::inform);
        reply.send(());
    });
}

fn fix(setup: &Setup, project: &Project, selection: &Selection) -> Result<(), String> {
    let plan = |project| selection.plan(&setup.engine, project).map_err(|it| help::of_error(&it));
    let edit = workspace_edit::of(setup, &project.stack, &plan(project)?.plan.changes);
    if let Some(edit) = edit.filter(|_| setup.supports.apply_edit) {
        let label = Some("Fix the map".to_owned());
        client::ask::<ApplyWorkspaceEdit>(ApplyWorkspaceEditParams { label, edit }, drop);
        return Ok(());
    }
    let saved = disk::saved_project(setup)?;
    let fixes = plan(&saved)?;
    disk::write(&saved.stack, &fixes.plan.changes, &fixes.title())
}
