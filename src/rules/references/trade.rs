//! Trade nodes, trade companies and colonial regions.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::trade_graph::{Link, TradeGraph};
use super::whole_node::blocks;
use crate::finding::{Call, Finding, Fingerprint, Hint, Repair};
use crate::game::{Kind, PlaceKind};
use crate::layers::TRADE_NODES;
use crate::map::files::TradeNodes;
use crate::map::{Folder, Membership};
use crate::rules::{Check, membership};
use crate::source::{Location, Source};
use crate::wording::{clip, quote};

/// The file that holds the nodes, or their folder where there are several files or none.
fn home(check: &Check, files: &Folder<TradeNodes>) -> Location {
    match &files[..] {
        [only] => only.source.whole(),
        _ => check.path_in_mod(TRADE_NODES).whole(),
    }
}

pub(in crate::rules) fn trade_node_cycle(check: &mut Check) {
    needs!(check: trade_nodes);
    let graph = TradeGraph::of(blocks(trade_nodes));
    let mut tangles: BTreeMap<usize, Vec<&Link>> = BTreeMap::new();
    for link in graph.links.iter().flatten().filter(|link| graph.is_in_a_cycle(link)) {
        tangles.entry(graph.components[link.from]).or_default().push(link);
    }
    for links in tangles.into_values() {
        // Trade flows down the file, so a link that goes up is the likely slip.
        let suspect = links.iter().find(|link| link.to <= link.from).unwrap_or(&links[0]);
        let mut names: Vec<_> = links.iter().map(|link| graph.name(link.from)).collect();
        names.sort_unstable();
        names.dedup();
        let fault = names
            .iter()
            .fold(Fingerprint::of(&suspect.place.source), |fault, &name| fault.name(name));
        check.report(fault, || {
            let cycle = graph.cycle_through(suspect);
            let stops: Vec<_> = [suspect.from]
                .into_iter()
                .chain(cycle.iter().map(|link| link.to))
                .map(|node| graph.name(node))
                .collect();
            let place = |link: &&Link| {
                link.place.clone().label(format!("from {}", quote(graph.name(link.from))))
            };
            Finding::new(
                place(suspect),
                format!("trade flows in a circle: {}", clip(&stops.join(" -> "), 400)),
            )
            .also(cycle.iter().skip(1).map(place))
            .advise(Hint::new(
                "remove one of these links",
                Call::between("route", graph.name(suspect.from), graph.name(suspect.to))
                    .with("--remove", true),
            ))
            .advise("or reverse one")
        });
    }
}

pub(in crate::rules) fn unknown_trade_node(check: &mut Check) {
    if !check.sees_all_of(TRADE_NODES) {
        return;
    }
    needs!(check: trade_nodes);
    let defined: Vec<_> = blocks(trade_nodes).map(|node| node.group.name()).collect();
    let uses = blocks(trade_nodes).flat_map(|node| {
        node.links.iter().map(|name| (node.group.name(), &node.group.source, name))
    });
    let home = home(check, trade_nodes);
    membership::report_undefined(check, uses, &defined, (home, PlaceKind::TradeNode));
}

pub(in crate::rules) fn trade_node_order(check: &mut Check) {
    needs!(check: trade_nodes);
    let graph = TradeGraph::of(blocks(trade_nodes));
    let mut sorts = BTreeMap::new();
    for link in graph
        .links
        .iter()
        .flatten()
        .filter(|link| link.to < link.from && !graph.is_in_a_cycle(link))
    {
        let [from, to] = [link.from, link.to].map(|node| graph.name(node));
        let [file, other] = [link.from, link.to].map(|node| &graph.nodes[node].group.source);
        let sort = (file.key == other.key)
            .then(|| &*sorts.entry(&file.key).or_insert_with(|| sort(&graph, trade_nodes, file)));
        check.report(Fingerprint::of(&link.place.source).name(from).name(to), || {
            Finding::new(
                link.place.clone(),
                format!(
                    "the trade node {} flows to {}, which is defined before it",
                    quote(from),
                    quote(to)
                ),
            )
            .also([graph.nodes[link.to].group.place().label("defined here")])
            .advise(format!(
                "move {} above {}: a node comes before all that it flows to",
                quote(from),
                quote(to)
            ))
            .repair(sort.cloned().flatten())
        });
    }
}

/// Not for a file that defines a node a second time: which block comes last then has a meaning.
fn sort(graph: &TradeGraph, files: &Folder<TradeNodes>, source: &Arc<Source>) -> Option<Repair> {
    let file = files.iter().find(|file| file.source.key == source.key)?;
    let order: Arc<[_]> = graph.sorted_in(source).iter().map(|node| node.group.name.span).collect();
    (order.len() == file.nodes.len()).then(|| Repair::SortNodes(Arc::clone(source), order))
}

pub(in crate::rules) fn province_without_trade_node(check: &mut Check) {
    if !check.sees_all_of(TRADE_NODES) {
        return;
    }
    needs!(check: provinces, trade_nodes; climate);
    let nodes = Membership::of(blocks(trade_nodes).map(|node| &node.group));
    let home = home(check, trade_nodes);
    membership::report_unlisted(
        check,
        provinces,
        &[Kind::Land],
        &nodes,
        (home, PlaceKind::TradeNode),
    );
}

pub(in crate::rules) fn province_in_two_trade_nodes(check: &mut Check) {
    needs!(check: trade_nodes);
    membership::report_shared_provinces(
        check,
        blocks(trade_nodes).map(|node| &node.group),
        ("trade nodes", "--trade-node"),
    );
}

pub(in crate::rules) fn trade_node_stray_member(check: &mut Check) {
    needs!(check: provinces, trade_nodes; geometry, climate);
    let nodes = Membership::of(blocks(trade_nodes).map(|node| &node.group));
    for province in provinces.checkable_of(Kind::Land) {
        let Some((node, span)) = nodes.listing(&province.id) else { continue };
        let mut neighbors = provinces.neighbors_of_kind(province, Kind::Land).peekable();
        if neighbors.peek().is_some()
            && !neighbors.any(|other| nodes.may_be_together(&province.id, &other.id))
            && !provinces.has_unknown_neighbor(province)
        {
            let fault = Fingerprint::of(&node.source).name(node.name()).province(province.id);
            check.report(fault, || {
                let message = format!(
                    "province {} is in the trade node {}, but none of its neighbors is",
                    provinces.title(province.id),
                    quote(node.name())
                );
                Finding::new(node.source.at(span), message)
                    .advise("check if the id is mistyped, or belongs in its neighbors' node")
                    .advise(Hint::to_move("move it", province.id, PlaceKind::TradeNode, None))
            });
        }
    }
}

pub(in crate::rules) fn province_in_two_trade_companies(check: &mut Check) {
    needs!(check: trade_companies);
    membership::report_shared_provinces(
        check,
        trade_companies.iter().flat_map(|file| &file.all),
        ("trade companies", "--trade-company"),
    );
}

pub(in crate::rules) fn province_in_two_colonial_regions(check: &mut Check) {
    needs!(check: colonial_regions);
    membership::report_shared_provinces(
        check,
        colonial_regions.iter().flat_map(|file| &file.all),
        ("colonial regions", "--colonial-region"),
    );
}
