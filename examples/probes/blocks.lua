-- Counts every basic block.
warpline.probe { on = "block.entry", count = "block" }
