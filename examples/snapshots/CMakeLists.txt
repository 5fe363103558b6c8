koma_example(snapshots snapshots.c)
