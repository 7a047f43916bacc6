/// The ratio between the units of one part and the next.
const FINER: f64 = (1_u64 << 62) as f64;

/// A sum that is the same in any order: it is kept in fixed point, to 37 decimal places.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Total {
    parts: [i128; 3],
    count: u64,
}

impl Total {
    /// `value` must be within 9e18 of 0.
    #[inline]
    pub fn add(&mut self, mut value: f64) {
        for part in &mut self.parts {
            let whole = value as i64;
            *part += i128::from(whole);
            value = (value - whole as f64) * FINER;
        }
        self.count += 1;
    }

    pub fn merge(&mut self, other: Self) {
        self.parts.iter_mut().zip(other.parts).for_each(|(part, other)| *part += other);
        self.count += other.count;
    }

    pub fn sum(self) -> f64 {
        self.parts.into_iter().rev().fold(0.0, |finer, part| part as f64 + finer / FINER)
    }

    /// How many values it holds.
    pub fn count(self) -> u64 {
        self.count
    }

    pub fn mean(self) -> Option<f64> {
        (self.count > 0).then(|| self.sum() / self.count as f64)
    }
}

#[cfg(test)]
mod tests {
    use super::Total;
    use crate::random::Random;

    fn sum(values: &[f64]) -> f64 {
        let mut total = Total::default();
        values.iter().for_each(|&value| total.add(value));
        total.sum()
    }

    #[test]
    fn one_value_is_kept_exactly_and_many_add_up_alike_in_any_order() {
        let mut random = Random::for_test(1);
        let mut values: Vec<f64> = (-20..18).map(|power| random.between(-1.0, 1.0) * 10_f64.powi(power)).collect();
        assert!(values.iter().all(|&value| sum(&[value]) == value));
        let first = sum(&values);
        for _ in 0..20 {
            random.shuffle(&mut values);
            assert_eq!(sum(&values), first);
        }
        assert_eq!(sum(&[1e18, 0.1, -1e18]), 0.1);
    }
}
