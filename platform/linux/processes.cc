#include <dirent.h>
#include <fcntl.h>
#include <link.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <unistd.h>

#include <algorithm>
#include <cstdlib>
#include <filesystem>
#include <fstream>

#include "platform/platform.h"

namespace bfbench::platform {

std::vector<AddressRange> LoadedSegments() {
  const auto note = [](dl_phdr_info* object, size_t /*size*/, void* ranges) {
    for (const auto& segment : std::span(object->dlpi_phdr, object->dlpi_phnum)) {
      if (segment.p_type != PT_LOAD) continue;
      const uintptr_t start = object->dlpi_addr + segment.p_vaddr;
      static_cast<std::vector<AddressRange>*>(ranges)->push_back({start, start + segment.p_memsz});
    }
    return 0;
  };
  std::vector<AddressRange> ranges;
  dl_iterate_phdr(note, &ranges);
  return ranges;
}

std::string ExecutablePath() {
  std::error_code unknown;
  return std::filesystem::read_symlink("/proc/self/exe", unknown);
}

std::vector<std::string> CommandLine() {
  std::ifstream file("/proc/self/cmdline");
  std::vector<std::string> words;
  for (std::string word; std::getline(file, word, '\0');) words.push_back(word);
  return words;
}

uint64_t PeakBytes(const rusage& usage) { return usage.ru_maxrss * 1024; }

void SignalWhenParentEnds(int signal) { prctl(PR_SET_PDEATHSIG, signal); }

void AdoptOrphans() { prctl(PR_SET_CHILD_SUBREAPER, 1); }

std::optional<std::vector<pid_t>> AllProcesses() {
  DIR* folder = opendir("/proc");
  if (folder == nullptr) return std::nullopt;
  std::vector<pid_t> processes;
  while (const dirent* entry = readdir(folder)) {
    const auto process = static_cast<pid_t>(std::strtol(entry->d_name, nullptr, 10));
    if (process > 0) processes.push_back(process);
  }
  closedir(folder);
  return processes;
}

std::optional<std::array<int, 2>> OpenPipe(size_t capacity) {
  constexpr size_t kUsualCapacity = size_t{64} << 10;
  constexpr size_t kMostCapacity = size_t{1} << 20;  // What Linux allows any user by default.
  std::array<int, 2> ends = {};
  if (pipe2(ends.data(), O_CLOEXEC) != 0) return std::nullopt;
  if (capacity > kUsualCapacity) fcntl(ends[0], F_SETPIPE_SZ, std::min(capacity, kMostCapacity));
  return ends;
}

int OpenAnonymousFile(const char* label) { return memfd_create(label, MFD_CLOEXEC); }

}  // namespace bfbench::platform
