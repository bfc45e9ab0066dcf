//! Finds a province in a list that is sorted by id.

use crate::game::Id;

/// The first item with an id. Most lists count from 1 without a gap, and so need no search.
pub(super) fn first_with<T>(id: Id, items: &[T], id_of: impl Fn(&T) -> Id) -> Option<&T> {
    let likely = (id as usize).wrapping_sub(1);
    let is_first = items.get(likely).is_some_and(|item| id_of(item) == id)
        && items[..likely].last().is_none_or(|before| id_of(before) < id);
    let index = if is_first { likely } else { items.partition_point(|item| id_of(item) < id) };
    items.get(index).filter(|item| id_of(item) == id)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_first_of_an_id_is_found_past_gaps_and_repeats() {
        let items = Vec::from_iter([-1, 1, 4, 4, 5, 9].into_iter().enumerate());
        let place = |id| first_with(id, &items, |&(_, id)| id).map(|&(place, _)| place);
        assert_eq!([-1, 1, 4, 5, 9].map(place), [0, 1, 2, 4, 5].map(Some));
        assert_eq!([Id::MIN, 0, 2, 6, 10].map(place), [None; 5]);
    }
}
