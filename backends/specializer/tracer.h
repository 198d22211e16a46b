// Grows the graph by one trace at a time, and decides which version each ends in.
#pragma once

#include <optional>
#include <tuple>

#include "backends/specializer/graph.h"

namespace bfbench::specializer {

class Tracer {
 public:
  // The real tape is as the program has it at `start`, which becomes version 0.
  Tracer(const Program& program, const Options& options, const Tape& tape, const Place& start);

  Graph& graph() { return graph_; }
  const Graph& graph() const { return graph_; }
  const Evaluator& evaluator() const { return evaluator_; }
  size_t bytes_used() const { return bytes_used_ + tape_.bytes_used(); }
  // In interpreted ops.
  int64_t work_spent() const;
  // Of that, the work on traces that came to a place with yet another pointer or other markers. All
  // the rest is bounded by the size of the program.
  int64_t work_on_divergence() const { return work_on_divergence_; }

  // For a run that is at `from` now. There is no trace afterwards if it has left the tape, or
  // if it has found a variable and has to be made again.
  void AddTrace(VersionId from, size_t outcome);
  bool has_left_tape() const { return tape_.has_strayed(); }

  // Whether a compiled trace has been dropped since this was last asked.
  bool HasDroppedCompiledTrace() { return std::exchange(has_dropped_compiled_trace_, false); }

  // Brings the whole real tape up to date, for a run that is at `version` now.
  void Materialize(VersionId version);

 private:
  // One trace that relies on a cell's resting value, in a list for that cell.
  struct Dependent {
    TraceId trace;
    int32_t next;
  };

  using Key = std::tuple<int32_t, int32_t, int64_t, uint64_t>;

  Place Evaluate(const Version& from, size_t outcome);
  void ListRestlessCells(const Version& from);
  Key KeyOf(const Place& place) const;
  std::optional<VersionId> Join(VersionId from, const Place& place);
  bool MakeVariables(VersionId from, VersionId existing);
  bool IsBusy(const AbstractCell& cell) const;
  void MakeVariable(AbstractCell& cell);
  VersionId AddVersion(const Place& place, std::vector<Fact> facts,
                       const Version* earlier = nullptr);
  std::vector<Alias> AliasesOf(const AbstractCell& tested);
  bool Holds(const Alias& alias, const Test& test);
  void Link(VersionId from, size_t outcome, VersionId to, int64_t general_cost);

  const Program& program_;
  const Options& options_;
  Graph graph_;
  AbstractTape tape_;
  Residual residual_{tape_, graph_.tables};
  Evaluator evaluator_{program_, options_, tape_, residual_};

  HashMap<Key, VersionId> latest_;  // The most general version of each key.
  HashMap<std::pair<int32_t, int32_t>, int> keys_per_place_;
  std::vector<Dependent> dependents_;
  bool has_dropped_compiled_trace_ = false;
  int busy_cells_ = 0;
  size_t bytes_used_ = 0;
  int64_t cells_compared_ = 0;
  int64_t work_on_divergence_ = 0;

  // Of the trace in hand.
  AbstractTape::Transaction transaction_ = {};
  bool diverges_ = false;
  std::vector<AbstractCell*> restless_;  // The cells that may not be at rest.
};

}  // namespace bfbench::specializer
