"""Paper geometry: grids, duplex, folds, marks, saddle stitch and boxes."""
