//! Linear equations with a symmetric, positive definite matrix.

/// The upper triangle U of the matrix UᵀU. Row `i` begins at the diagonal.
pub(super) struct Cholesky(Vec<Vec<f64>>);

impl Cholesky {
    /// Factors a matrix, given as its upper triangle with each row from the diagonal on.
    pub(super) fn new(mut rows: Vec<Vec<f64>>) -> Self {
        for index in 0..rows.len() {
            let (row, below) = rows[index..].split_first_mut().expect("the index is in range");
            // Rounding could leave a tiny pivot below zero.
            row[0] = row[0].max(f64::EPSILON);
            let root = row[0].sqrt();
            row.iter_mut().for_each(|cell| *cell /= root);
            for (later, offset) in below.iter_mut().zip(1..) {
                subtract(later, row[offset], &row[offset..]);
            }
        }
        Self(rows)
    }

    /// The vector that the matrix maps to `values`.
    pub(super) fn solve(&self, mut values: Vec<f64>) -> Vec<f64> {
        for (index, row) in self.0.iter().enumerate() {
            values[index] /= row[0];
            let value = values[index];
            subtract(&mut values[index + 1..], value, &row[1..]);
        }
        for (index, row) in self.0.iter().enumerate().rev() {
            let known: f64 = row[1..].iter().zip(&values[index + 1..]).map(|(a, b)| a * b).sum();
            values[index] = (values[index] - known) / row[0];
        }
        values
    }
}

fn subtract(from: &mut [f64], factor: f64, row: &[f64]) {
    from.iter_mut().zip(row).for_each(|(cell, value)| *cell -= factor * value);
}

#[test]
fn a_small_system_is_solved() {
    let matrix = Cholesky::new(vec![vec![4.0, 2.0, -2.0], vec![10.0, 2.0], vec![6.0]]);
    assert_eq!(matrix.solve(vec![-6.0, -12.0, 12.0]), [1.0, -2.0, 3.0]);
}
