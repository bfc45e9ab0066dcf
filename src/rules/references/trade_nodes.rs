//! What each trade node must say about itself.

use std::collections::BTreeMap;

use rustc_hash::FxHashSet;

use super::trade_graph::TradeGraph;
use super::whole_node::{Stated, WholeNode, blocks, fault_in};
use crate::finding::{Call, Finding, Hint, Repair, Safety};
use crate::game::Id;
use crate::layers::TRADE_NODES;
use crate::map::{Grouping, MapView, Membership};
use crate::rules::{Check, provinces};
use crate::wording::{count, list, quote};

/// Whether a node can be said to lack something. Without a `location`, its blocks may only add to
/// a node of the game.
fn is_known_whole(check: &mut Check, node: &WholeNode) -> bool {
    node.is_sound() && (node.location().is_some() || check.sees_all_of(TRADE_NODES))
}

pub(in crate::rules) fn trade_node_location(check: &mut Check) {
    needs!(check: trade_nodes);
    let map = check.map;
    let title = check.titles();
    for node in WholeNode::all(trade_nodes) {
        if !is_known_whole(check, &node) {
            continue;
        }
        let name = quote(node.name());
        let Some(location) = node.location() else {
            check.report(fault_in(node.blocks[0]), || {
                let message = format!("the trade node {name} has no `location`");
                Finding::new(node.blocks[0].group.place(), message).advise(
                    "add `location = ID` with one of its members; if the block should add to \
                     another node, correct its name",
                )
            });
            continue;
        };
        let id = location.item.value;
        if !node.has_member(id) && provinces::may_have_row(map, id) {
            check.report(location.fault().province(id), || {
                let message = format!(
                    "the trade node {name} is located in province {}, which is not one of its members",
                    title(id)
                );
                Finding::new(location.place(), message)
                    .advise(format!("choose one of its `members`, or move {id} into them"))
                    .repair(enlist_location(map, &node, id))
            });
        }
    }
}

/// A location that borders on its node, and is in no other, was only left out of the `members`.
fn enlist_location(map: MapView, node: &WholeNode, id: Id) -> Option<Repair> {
    let provinces = map.provinces().as_ref().ok()?;
    let mut neighbors =
        provinces.neighbors(provinces.get_checkable(id).filter(|it| it.kind.is_passable())?);
    let is_free = map.stack.knows_all_of(TRADE_NODES)
        && !Membership::of(map.id_groups(Grouping::TradeNode).ok()?).has(&id);
    let group = &node.location()?.block.group;
    let list = group.source.at(group.list?);
    (is_free && neighbors.any(|(other, _)| node.has_member(other.id))).then_some(Repair::Enlist {
        province: id,
        list,
        safety: Safety::Safe,
    })
}

pub(in crate::rules) fn trade_node_dead_end(check: &mut Check) {
    needs!(check: trade_nodes);
    let graph = TradeGraph::of(blocks(trade_nodes));
    let in_a_cycle = graph.links.iter().flatten().filter(|link| graph.is_in_a_cycle(link));
    let in_a_cycle: FxHashSet<_> = in_a_cycle.map(|link| graph.name(link.from)).collect();
    for node in WholeNode::all(trade_nodes) {
        let name = quote(node.name());
        match (node.end(), node.links().next()) {
            // A link that closes a circle has a finding for that.
            (Some(end), Some(link)) if !in_a_cycle.contains(node.name()) => {
                check.report(end.fault().value("end"), || {
                    let message = format!(
                        "the trade node {name} is an end node, but its trade flows on to {}",
                        list(node.links().map(|link| quote(&link.item.value)))
                    );
                    Finding::new(end.place(), message)
                        .also([link.place().label("flows on here")])
                        .advise("remove `end = yes`, or remove each `outgoing`")
                });
            }
            (None, None) if is_known_whole(check, &node) => {
                let block = node.location().map_or(node.blocks[0], |location| location.block);
                check.report(fault_in(block), || {
                    let message =
                        format!("the trade node {name} leads nowhere, but is not an end node");
                    Finding::new(block.group.place(), message)
                        .advise("if trade should end here, add `end = yes`")
                        .advise(Hint::new(
                            "if not, give it an `outgoing` link to another node",
                            Call::new("route").with("from", node.name()).asking("to", "NODE"),
                        ))
                });
            }
            _ => {}
        }
    }
}

/// A node's location in the file that is read first, and in a later one.
type Redefinition<'a> = [Stated<'a, Id>; 2];

pub(in crate::rules) fn trade_node_redefined(check: &mut Check) {
    needs!(check: trade_nodes);
    let mut by_files: BTreeMap<_, Vec<Redefinition>> = BTreeMap::new();
    for node in WholeNode::all(trade_nodes) {
        let located = node.blocks.iter();
        let mut located: Vec<_> = located
            .filter_map(|&block| Some(Stated { block, item: block.locations.last()? }))
            .collect();
        located.dedup_by_key(|location| &location.block.group.source.key);
        for &again in located.iter().skip(1) {
            let pair = [located[0], again];
            let files = pair.map(|location| &location.block.group.source.key);
            by_files.entry(files).or_default().push(pair);
        }
    }
    for ([first_file, _], pairs) in by_files {
        let faults = pairs.into_iter().map(|pair| (pair[1].fault().value(first_file), pair));
        check.report_together(faults, describe_redefinitions);
    }
}

fn describe_redefinitions(pairs: &[Redefinition]) -> Finding {
    let [mut original, mut copy] = pairs[0].map(|location| &location.block.group);
    // A copy in a mod may have a name that sorts before the game's file.
    if copy.source.layer < original.source.layer {
        std::mem::swap(&mut original, &mut copy);
    }
    let original_file = quote(original.source.name());
    let message = format!(
        "{} defines {} that {original_file} defines too: {}",
        quote(copy.source.name()),
        count(pairs.len(), "trade node"),
        list(pairs.iter().map(|[first, _]| quote(first.block.group.name())))
    );
    let cure = if copy.source.layer == original.source.layer {
        "keep each node in one file, and delete or move a file that is only a backup".to_owned()
    } else {
        format!("to replace the inherited file, name yours exactly {original_file}")
    };
    Finding::new(copy.place(), message)
        .also([original.place().label("also defined here")])
        .advise(format!("{cure}; to only add to a node, leave out its `location`"))
        .cured_elsewhere()
}
