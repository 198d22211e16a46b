// Register promotion across blocks, with the constant propagation, jump folding and removal of dead
// stores that come with it.
//
// One walk in reverse postorder carries a cache of cells along. A block with one way in inherits
// the cache. Where ways meet, the block promises a cache of its own, and every edge into it gets
// the stores, loads and move of the pointer that keep the promise. So the choice of what to promise
// affects only speed, and a loop's header can make it before its back edges have been seen.
//
// A store that is likely to be overwritten soon waits in the cache. If it is overwritten it is
// never made, and otherwise it is made on the edge that leaves the likely path, such as an exit.
#include "backends/jit/lower/promote.h"

#include "backends/jit/lir/arithmetic.h"
#include "backends/jit/lower/back_edges.h"
#include "backends/jit/lower/block_writer.h"
#include "frontend/hash_map.h"

namespace bfbench::jit {
namespace {

using namespace lir;  // NOLINT(google-build-using-namespace): this file is written in the LIR.

// An edge of the new function that has no target yet.
struct Arrival {
  Incoming edge;
  CellCache cache;
};

// What a block where ways meet relies on. Its cells with values are its parameters, in order.
struct Promise {
  BlockId block;
  CellCache cache;
};

class Promoter {
 public:
  Promoter(Function source, int max_values) : source_(std::move(source)), max_values_(max_values) {
    result_.tables = std::move(source_.tables);
    result_.sweeps = std::move(source_.sweeps);
    result_.blocks.reserve(2 * order_.blocks().size());
  }

  Function Run() && {
    for (const BlockId entry : source_.entries) {
      result_.entries.push_back(result_.Add({.code = {{Opcode::kJump}},
                                             .edges = {{kNoBlock}},
                                             .frequency = source_.blocks[entry].frequency}));
      arrivals_[entry].push_back({{result_.entries.back(), 0}, {}});
    }
    for (const BlockId id : order_.blocks()) {
      std::vector<Arrival> arrivals = std::move(arrivals_[id]);
      if (order_.IsHeader(id) || arrivals.size() > 1) {
        Merge(id, arrivals);
      } else if (arrivals.size() == 1) {
        Inherit(id, arrivals.front());
      } else {
        continue;
      }
      Rewrite(id);
    }
    for (Block& block : result_.blocks) RemoveUnusedValues(block);
    return std::move(result_);
  }

 private:
  void Inherit(BlockId id, Arrival& arrival) {
    const std::span<const Prospect> prospects = outlooks_.AtStartOf(id);
    for (CachedCell& cell : arrival.cache.cells) {
      const bool is_spare = cell.content.is_value() && !cell.is_dirty;
      if (is_spare && !ProspectOf(prospects, cell.offset).deserves_register()) cell.content = {};
    }
    Follow(arrival);
    writer_.Settle(prospects);
  }

  // Has the writer go on along the edge: in the same block after a jump, and else in a new one.
  void Follow(Arrival& arrival) {
    const auto [from, index] = arrival.edge;
    if (Block& block = result_.blocks[from]; block.edges.size() == 1) {
      block.code.pop_back();
      block.edges.clear();
      return writer_.Resume(from, std::move(arrival.cache));
    }
    const BlockId id = result_.Add({.frequency = FrequencyOf(result_, arrival.edge)});
    Block& block = result_.blocks[id];
    Edge& edge = result_.blocks[from].edges[index];
    edge.target = id;
    for (CachedCell& cell : arrival.cache.cells) {
      if (!cell.content.is_value()) continue;
      const size_t place = std::ranges::find(edge.arguments, cell.content) - edge.arguments.begin();
      if (place == edge.arguments.size()) {
        edge.arguments.push_back(cell.content);
        block.parameters.push_back(block.NewValue());
      }
      cell.content = block.parameters[place];
    }
    writer_.Resume(id, std::move(arrival.cache));
  }

  void Merge(BlockId id, std::vector<Arrival>& arrivals) {
    Promise promise = {result_.Add({.frequency = source_.blocks[id].frequency}),
                       CacheToPromise(id, arrivals)};
    Block& block = result_.blocks[promise.block];
    for (CachedCell& cell : promise.cache.cells) {
      if (cell.content.is_value()) cell.content = block.parameters.emplace_back(block.NewValue());
    }
    for (Arrival& arrival : arrivals) Keep(promise, id, arrival);
    if (order_.IsHeader(id)) promises_.emplace(id, promise);
    writer_.Resume(promise.block, std::move(promise.cache));
    writer_.Settle(outlooks_.AtStartOf(id));
  }

  // One of the ways into a block, for the choice of its promise.
  struct Way {
    const CellCache* cache;
    float frequency;
    bool is_forecast;  // Then a cell that it lists is expected to be at hand.
  };

  CellCache CacheToPromise(BlockId id, const std::vector<Arrival>& arrivals) const {
    CellCache promised;
    if (arrivals.empty()) return promised;
    absl::InlinedVector<Way, 8> ways;
    for (const Arrival& arrival : arrivals) {
      ways.push_back({&arrival.cache, FrequencyOf(result_, arrival.edge), false});
    }
    const CellCache& likeliest = *std::ranges::max(ways, {}, &Way::frequency).cache;
    promised.lag = likeliest.lag;

    std::vector<CellCache> forecasts;
    if (order_.IsHeader(id)) forecasts.reserve(predecessors_.Of(id).size());
    for (const Incoming edge : predecessors_.Of(id)) {
      if (!order_.IsBackEdge(edge.from, id)) continue;
      forecasts.push_back(CellsUsedBefore(source_, predecessors_, edge));
      ways.push_back({&forecasts.back(), FrequencyOf(source_, edge), true});
    }

    const std::span<const Prospect> prospects = outlooks_.AtStartOf(id);
    int values = 0;
    const auto consider = [&](const Prospect& prospect) {
      const std::optional<CachedCell> cell = CellToPromise(id, prospect, ways);
      if (cell && (!cell->content.is_value() || ++values <= max_values_)) {
        promised.cells.push_back(*cell);
      }
    };
    std::for_each(prospects.rbegin(), prospects.rend(), consider);
    // A store that every way has postponed is better made once, after they meet.
    for (const CachedCell& cell : likeliest.cells) {
      if (cell.is_dirty && forecasts.empty() &&
          std::ranges::count(prospects, cell.offset, &Prospect::offset) == 0) {
        consider(Prospect::None(cell.offset));
      }
    }
    std::ranges::reverse(promised.cells);
    return promised;
  }

  std::optional<CachedCell> CellToPromise(BlockId id, const Prospect& prospect,
                                          std::span<const Way> ways) const {
    Operand constant = ways.front().cache->ContentOf(prospect.offset);
    float balance_at_hand = 0;
    float balance_dirty = 0;
    bool is_always_at_hand = true;
    bool is_always_dirty = true;
    bool is_ever_dirty = false;
    for (const Way& way : ways) {
      const CachedCell* cell = way.cache->Find(prospect.offset);
      const bool is_at_hand = cell != nullptr && (way.is_forecast || !cell->content.is_none());
      const bool is_dirty = cell != nullptr && cell->is_dirty;
      if (cell == nullptr || cell->content != constant) constant = {};
      balance_at_hand += is_at_hand ? way.frequency : -way.frequency;
      balance_dirty += is_dirty ? way.frequency : -way.frequency;
      is_always_at_hand &= is_at_hand && !way.is_forecast;
      is_always_dirty &= is_dirty && !way.is_forecast;
      is_ever_dirty |= is_dirty;
    }

    // An edge may have to load the cell, and a loop may put off its store for ever. Both are safe
    // only where it does not matter whether the source touches it.
    if (!is_always_at_hand && !IsNearAnchor(source_.blocks[id], prospect.offset))
      return std::nullopt;
    const bool waits = is_always_dirty || (is_ever_dirty && prospect.store_can_wait());
    if (constant.is_constant()) return CachedCell{prospect.offset, constant, waits};
    const bool pays = is_always_dirty || (waits && balance_dirty > 0) ||
                      (prospect.deserves_register() && balance_at_hand > 0);
    if (prospect.is_dead || !pays) return std::nullopt;
    return CachedCell{prospect.offset, Value(0), waits};
  }

  // Edge resolution: leads the arrival to the block of `promise`, which stands for block `id`.
  void Keep(const Promise& promise, BlockId id, Arrival& arrival) {
    const auto must_store = [&](const CachedCell& cell) {
      const CachedCell* promised = promise.cache.Find(cell.offset);
      if (promised != nullptr) return cell.is_dirty && !promised->is_dirty;
      return cell.is_dirty && !ProspectOf(outlooks_.AtStartOf(id), cell.offset).is_dead;
    };
    const auto is_lacking = [&](const CachedCell& promised) {
      const Operand content = arrival.cache.ContentOf(promised.offset);
      if (promised.content.is_value()) return content.is_none();
      return !promised.is_dirty && content != promised.content;
    };
    // The cache may have lost a constant, or skipped its store as dead.
    for (const CachedCell& promised : promise.cache.cells) {
      if (promised.content.is_constant() && is_lacking(promised)) {
        arrival.cache.Remember({promised.offset, promised.content, true});
      }
    }

    if (arrival.cache.lag != promise.cache.lag ||
        std::ranges::any_of(arrival.cache.cells, must_store) ||
        std::ranges::any_of(promise.cache.cells, is_lacking)) {
      Follow(arrival);
      arrival = {{writer_.block(), 0}, writer_.cache()};
      for (const CachedCell& cell : arrival.cache.cells) {
        if (must_store(cell)) writer_.Store(cell.offset, cell.content);
      }
      writer_.SetLag(promise.cache.lag);
      for (const CachedCell& promised : promise.cache.cells) {
        if (is_lacking(promised))
          arrival.cache.Remember({promised.offset, writer_.Load(promised.offset)});
      }
      writer_.Append({Opcode::kJump});
      result_.blocks[writer_.block()].edges = {{kNoBlock}};
    }

    Edge& edge = result_.blocks[arrival.edge.from].edges[arrival.edge.edge];
    edge.target = promise.block;
    for (const CachedCell& promised : promise.cache.cells) {
      if (promised.content.is_value())
        edge.arguments.push_back(arrival.cache.ContentOf(promised.offset));
    }
  }

  void Rewrite(BlockId id) {
    const Block& source = source_.blocks[id];
    Instruction terminator =
        writer_.Rewrite(source, outlooks_.AtEndOf(id), LagForLikelyBackEdge(id));
    std::span<const Edge> edges = source.edges;
    if (terminator.opcode == Opcode::kSwitch && terminator.a().is_constant()) {
      edges = {
          std::ranges::find(edges.first(edges.size() - 1), terminator.a().number, &Edge::value), 1};
      terminator = {Opcode::kJump};
    }
    writer_.Append(terminator);
    const BlockId from = writer_.block();
    for (const Edge& edge : edges) {
      result_.blocks[from].edges.push_back(
          {kNoBlock, edges.size() == 1 ? 1 : edge.odds, edge.value});
    }

    const CellCache cache = writer_.cache();
    int32_t index = 0;
    for (const Edge& edge : edges) {
      Arrival arrival = {{from, index++}, cache};
      if (terminator.opcode == Opcode::kSwitch) Learn(source, edge, terminator.a(), arrival.cache);
      if (order_.IsBackEdge(id, edge.target)) {
        Keep(promises_.at(edge.target), edge.target, arrival);
      } else {
        arrivals_[edge.target].push_back(std::move(arrival));
      }
    }
  }

  // Moving the pointer before a loop's test saves the back edge a block of its own.
  std::optional<int32_t> LagForLikelyBackEdge(BlockId id) const {
    for (const Edge& edge : source_.blocks[id].edges) {
      if (edge.odds >= 0.2F && order_.IsBackEdge(id, edge.target)) {
        return promises_.at(edge.target).cache.lag;
      }
    }
    return std::nullopt;
  }

  // Adds what taking an edge of a switch shows. `tested` is what its operand has become.
  static void Learn(const Block& source, const Edge& edge, Operand tested, CellCache& cache) {
    const Operand named = source.terminator().a();
    if (named.is_cell() && cache.ContentOf(named.number).is_none()) {
      cache.Remember({named.number, tested.is_value() ? tested : Operand()});
    }
    const bool is_case = &edge != &source.edges.back();
    for (CachedCell& cell : cache.cells) {
      if (cell.content != tested && Cell(cell.offset) != named) continue;
      if (is_case) cell.content = Constant(edge.value);
      if (!is_case && source.edges.front().value == 0) cell.is_nonzero = true;
    }
  }

  Function source_;
  int max_values_;
  const ReversePostorder order_{source_};
  const Predecessors predecessors_{source_, order_};
  const Outlooks outlooks_{source_, order_};
  Function result_{source_.width};
  BlockWriter writer_{result_, max_values_};
  std::vector<std::vector<Arrival>> arrivals_{source_.blocks.size()};
  HashMap<BlockId, Promise> promises_;  // Of the loop headers.
};

}  // namespace

Function Promote(Function function, int max_values) {
  return Promoter(std::move(function), max_values).Run();
}

}  // namespace bfbench::jit
