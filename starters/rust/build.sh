# Where code lies in memory changes its speed by several percent. So the program is built several
# times, each after another length of padding, and mazebench pools them all.
mkdir -p placements
for number in 0 1 2 3 4 5 6 7; do
    PADDING=$((number * 272 + 4)) rustc --edition 2021 -C opt-level=3 -C codegen-units=1 \
        --cfg padded -o "placements/bfs-$number" driver.rs
    offer "placements/bfs-$number"
done
cp placements/bfs-0 bfs
