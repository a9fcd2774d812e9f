$bm_rt = sum(loopOut('pingpong', 1), loopInDuration('offset', 0.5));
