// A solution of 14500 as most are written: all the standard headers, and streams.
#include <bits/stdc++.h>
using namespace std;

int main() {
    ios::sync_with_stdio(false);
    int n, m, best = 0;
    cin >> n >> m;
    vector<vector<int>> a(n + 6, vector<int>(m + 6, -9999));
    for (int i = 0; i < n * m; i++) cin >> a[3 + i / m][3 + i % m];
    for (int r = 3; r < n + 3; r++)
        for (int c = 3; c < m + 3; c++)
            for (int x : {0, 1}) {
                auto at = [&](int along, int beside) { return x ? a[r + along][c + beside] : a[r + beside][c + along]; };
                for (int k = 0; k < 3; k++)
                    best = max(best, at(0, 0) + at(1, 0) + max(at(2, 0) + max({at(3, 0), at(k, 1), at(k, -1)}), at(k - 1, 1) + at(k, 1)));
            }
    cout << best << '\n';
}
