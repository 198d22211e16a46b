#include "harness/system/counters.h"

#include <unistd.h>

#include <cerrno>

namespace bfbench {

Counters::Counters(From from, const Events& events) {
  for (size_t index = 0; index < descriptors_.size(); ++index) {
    descriptors_[index] = platform::OpenCounter(events[index], from == From::kExec);
    if (descriptors_[index] < 0 && error_ == 0) error_ = errno;
  }
}

Counters::~Counters() {
  for (const int descriptor : descriptors_) {
    if (descriptor >= 0) close(descriptor);
  }
}

Counts Counters::Read() const {
  Counts counts;
  for (size_t index = 0; index < descriptors_.size(); ++index) {
    if (descriptors_[index] >= 0) counts[index] = platform::ReadCounter(descriptors_[index]);
  }
  return counts;
}

}  // namespace bfbench
