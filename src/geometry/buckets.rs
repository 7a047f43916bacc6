/// A counting sort of `count` items into buckets: `starts[b]..starts[b + 1]` becomes bucket `b`'s range, and
/// `place(item, position)` is told where each goes. An item may name several buckets.
pub(super) fn sort_into_buckets<Buckets: IntoIterator<Item = usize>>(
    starts: &mut Vec<u32>,
    buckets: usize,
    count: usize,
    buckets_of: impl Fn(usize) -> Buckets,
    mut place: impl FnMut(usize, usize),
) {
    starts.clear();
    starts.resize(buckets + 2, 0);
    for bucket in (0..count).flat_map(&buckets_of) {
        starts[bucket + 2] += 1;
    }
    for bucket in 2..starts.len() {
        starts[bucket] += starts[bucket - 1];
    }
    for item in 0..count {
        for bucket in buckets_of(item) {
            place(item, starts[bucket + 1] as usize);
            starts[bucket + 1] += 1;
        }
    }
}
