// A Fenwick tree, but it forgets that an update changes a[i].
#include <iostream>
#include <vector>

int main() {
    int n, q;
    std::cin >> n >> q;
    std::vector<long long> a(n + 1), tree(n + 1);
    auto add = [&](int i, long long change) {
        for (; i <= n; i += i & -i) tree[i] += change;
    };
    auto prefix = [&](int i) {
        long long sum = 0;
        for (; i > 0; i -= i & -i) sum += tree[i];
        return sum;
    };
    for (int i = 1; i <= n; i++) {
        std::cin >> a[i];
        add(i, a[i]);
    }
    while (q--) {
        int kind, first, second;
        std::cin >> kind >> first >> second;
        if (kind == 1) add(first, second - a[first]);
        else std::cout << prefix(second) - prefix(first - 1) << "\n";
    }
}
