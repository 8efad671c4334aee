// judge: problem=14500 expect=AC
// Most tetrominoes are a bar of three and one cell beside it; the rest are two bars of two.
const [rows, columns, ...cells] = require("fs").readFileSync("/dev/stdin", "utf8").trim().split(/\s+/).map(Number);
let best = 0;

function scan(height, width, at) {
  const cell = (r, c) => (r < 0 || c < 0 || r >= height || c >= width ? -Infinity : at(r, c));
  for (let r = 0; r < height; r++) {
    for (let c = 0; c + 1 < width; c++) {
      const two = cell(r, c) + cell(r, c + 1);
      const three = two + cell(r, c + 2);
      best = Math.max(best, three + cell(r, c + 3));
      for (let k = 0; k < 3; k++) {
        best = Math.max(best, three + cell(r - 1, c + k), three + cell(r + 1, c + k));
        best = Math.max(best, two + cell(r + 1, c + k - 1) + cell(r + 1, c + k));
      }
    }
  }
}

scan(rows, columns, (r, c) => cells[r * columns + c]);
scan(columns, rows, (r, c) => cells[c * columns + r]);
console.log(best);
