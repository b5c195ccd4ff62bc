//! The inverse that a step of Newton's method needs.

/// The rows of a square matrix.
pub type Matrix = Vec<Vec<f64>>;

/// Gauss-Jordan in place. A positive definite matrix needs no pivoting, and any other gives `None`.
pub fn invert(mut matrix: Matrix) -> Option<Matrix> {
    for k in 0..matrix.len() {
        let mut pivot_row = std::mem::take(&mut matrix[k]);
        let pivot = std::mem::replace(&mut pivot_row[k], 1.0);
        if pivot < 1e-7 {
            return None;
        }
        pivot_row.iter_mut().for_each(|cell| *cell /= pivot);
        for row in matrix.iter_mut().filter(|row| !row.is_empty()) {
            let factor = std::mem::take(&mut row[k]);
            row.iter_mut().zip(&pivot_row).for_each(|(cell, above)| *cell -= factor * above);
        }
        matrix[k] = pivot_row;
    }
    Some(matrix)
}
