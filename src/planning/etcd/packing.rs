//! Fitting many operations into few transactions.
//!
//! etcd charges a nested transaction for its own length plus that of each transaction around it,
//! so a budget of 128 holds 64 × 64 operations at two levels and 42 × 42 × 42 at three.

const DEEPEST: u32 = 4;
/// The most that protobuf's tags and lengths add to one operation, its share of nesting included.
const OPERATION_OVERHEAD: usize = 24;
const DEFAULT_OPERATIONS: usize = 128;
/// etcd's default of 1.5 MiB, less room for the guard and the header that the server adds.
const DEFAULT_BYTES: usize = 1536 * 1024 - 4096;
/// Servers may allow more than the default, and only a refusal tells.
const HOPEFUL_BYTES: usize = 8 * 1024 * 1024;

/// What a server is believed to accept in one request. etcd does not publish its limits.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Limits {
    operations: usize,
    bytes: usize,
}

impl Default for Limits {
    fn default() -> Self {
        Self { operations: DEFAULT_OPERATIONS, bytes: HOPEFUL_BYTES }
    }
}

/// The leading operations that go in one request.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Batch {
    pub count: usize,
    bytes: usize,
}

impl Limits {
    /// Takes as many operations of the given sizes as fit, and always the first: whether one
    /// value is too large is for the server to say.
    pub fn batch(self, sizes: impl IntoIterator<Item = usize>) -> Batch {
        let capacity = (1..=DEEPEST).map(|depth| self.capacity(depth)).max().unwrap_or(1);
        let mut batch = Batch::default();
        for size in sizes.into_iter().take(capacity) {
            let bytes = batch.bytes + size + OPERATION_OVERHEAD;
            if bytes > self.bytes && batch.count > 0 {
                break;
            }
            batch = Batch { count: batch.count + 1, bytes };
        }
        batch
    }

    /// Wraps one batch's operations with `group`, as shallowly as the limit allows.
    pub fn nest<T>(self, mut operations: Vec<T>, group: impl Fn(Vec<T>) -> T) -> Vec<T> {
        let depth = (1..DEEPEST).find(|depth| self.capacity(*depth) >= operations.len()).unwrap_or(DEEPEST);
        for _ in 1..depth {
            let mut rest = operations.into_iter().peekable();
            operations = Vec::new();
            while rest.peek().is_some() {
                operations.push(group(rest.by_ref().take(self.width(depth).max(1)).collect()));
            }
        }
        operations
    }

    /// The limits to try once `refused` had too many operations; `None` if it cannot be split.
    pub fn with_fewer_operations(self, refused: Batch) -> Option<Self> {
        (refused.count > 1 && self.operations > 1).then_some(Self { operations: self.operations / 2, ..self })
    }

    /// The limits to try once `refused` was too large; `None` if it cannot be split.
    pub fn with_fewer_bytes(self, refused: Batch) -> Option<Self> {
        let bytes = if refused.bytes > DEFAULT_BYTES { DEFAULT_BYTES } else { refused.bytes / 2 };
        (refused.count > 1).then_some(Self { bytes, ..self })
    }

    fn width(self, depth: u32) -> usize {
        self.operations / depth as usize
    }

    fn capacity(self, depth: u32) -> usize {
        self.width(depth).saturating_pow(depth)
    }
}

#[cfg(test)]
mod tests {
    use proptest::collection::vec;
    use proptest::prelude::*;

    use super::*;

    enum Node {
        Leaf(usize),
        Group(Vec<Node>),
    }

    /// Lists the leaves in order, or gives `None` where a server with this budget would refuse.
    fn serve(nodes: &[Node], budget: usize) -> Option<Vec<usize>> {
        let left = budget.checked_sub(nodes.len())?;
        let served = nodes.iter().map(|node| match node {
            Node::Leaf(index) => Some(vec![*index]),
            Node::Group(inner) => serve(inner, left),
        });
        Some(served.collect::<Option<Vec<_>>>()?.concat())
    }

    #[test]
    fn a_default_server_takes_tens_of_thousands_of_small_keys_at_once() {
        for count in [1, 128, 129, 4096, 4097, 30_000] {
            let limits = Limits::default();
            assert_eq!(limits.batch(vec![20; count]).count, count);
            let nested = limits.nest((0..count).map(Node::Leaf).collect(), Node::Group);
            assert_eq!(serve(&nested, 128), Some((0..count).collect()));
        }
    }

    proptest! {
        #![proptest_config(crate::seeded())]

        #[test]
        fn any_server_receives_every_operation_once_and_in_order(
            sizes in vec(0..2000usize, 0..600),
            max_operations in 1..200usize,
            max_bytes in 2000..200_000usize,
        ) {
            let (mut limits, mut served, mut refusals) = (Limits::default(), Vec::new(), 0);
            while served.len() < sizes.len() {
                let batch = limits.batch(sizes[served.len()..].iter().copied());
                let indexes = served.len()..served.len() + batch.count;
                match serve(&limits.nest(indexes.clone().map(Node::Leaf).collect(), Node::Group), max_operations) {
                    None => limits = limits.with_fewer_operations(batch).unwrap(),
                    Some(_) if sizes[indexes].iter().sum::<usize>() > max_bytes => {
                        limits = limits.with_fewer_bytes(batch).unwrap();
                    }
                    Some(leaves) => {
                        served.extend(leaves);
                        continue;
                    }
                }
                refusals += 1;
            }
            prop_assert_eq!(served, (0..sizes.len()).collect::<Vec<_>>());
            prop_assert!(refusals <= 17, "{refusals} refusals");
        }
    }
}
