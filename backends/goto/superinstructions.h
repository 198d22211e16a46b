#pragma once
#define BFBENCH_SUPERINSTRUCTIONS(X) X(AddAdd, kAdd, kAdd)
#define BFBENCH_WHOLE_LOOPS(X) X(LoopAdd, kAdd, kRepeat)
