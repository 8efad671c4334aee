// judge: problem=3085 expect=AC
// Makes each swap, and splits the lines that it touches into runs.
use std::io::Read;

fn longest(line: impl Iterator<Item = u8>) -> usize {
    let (mut best, mut length, mut last) = (0, 0, 0);
    for colour in line {
        length = if colour == last { length + 1 } else { 1 };
        last = colour;
        best = best.max(length);
    }
    best
}

fn main() {
    let mut input = String::new();
    std::io::stdin().read_to_string(&mut input).unwrap();
    let n: usize = input.lines().next().unwrap().parse().unwrap();
    let mut cells: Vec<u8> = input.bytes().filter(u8::is_ascii_uppercase).collect();
    let mut best = 0;
    for a in 0..n * n {
        for b in [a, a + 1, a + n] {
            if b < n * n && (b != a + 1 || b % n != 0) {
                cells.swap(a, b);
                for at in [a, b] {
                    best = best.max(longest((0..n).map(|i| cells[at / n * n + i])));
                    best = best.max(longest((0..n).map(|i| cells[i * n + at % n])));
                }
                cells.swap(a, b);
            }
        }
    }
    println!("{best}");
}
