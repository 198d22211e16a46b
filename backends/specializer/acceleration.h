// Loop acceleration along one path: makes at once all the trips, from here on, that go the same
// way.
#pragma once

#include "absl/functional/function_ref.h"
#include "backends/specializer/residual.h"

namespace bfbench::specializer {

// What had to be nonzero for a trip to take its path, the loop's own test among it.
using Conditions = absl::InlinedVector<Term, 8>;

// Runs one trip on the abstract tape, taking every undecided test to differ. False unless that ends
// with the pointer where it began.
using TripRunner = absl::FunctionRef<bool(Conditions&)>;

// Changes the abstract tape as those trips would, or returns false and changes nothing.
bool Accelerate(AbstractTape& tape, Residual& residual, TripRunner run_trip);

}  // namespace bfbench::specializer
