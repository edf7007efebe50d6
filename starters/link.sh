
# Where code lies in memory changes its speed by several percent. So the program is linked many
# times, each after another length of padding, and mazebench pools them all. Most linkers put cold code first.
for number in 0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15; do
    echo "__attribute__((cold)) void driver_padding(void) { __asm__(\".skip $((number * 272 + 4))\"); }" |
        $compiler -O2 -x c -c -o placements/padding.o -
    $compiler $flags -o "placements/bfs-$number" placements/padding.o placements/driver.o
    offer "placements/bfs-$number"
done
cp placements/bfs-0 bfs
