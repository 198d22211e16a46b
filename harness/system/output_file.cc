#include "harness/system/output_file.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <fstream>
#include <random>

#include "absl/strings/str_format.h"
#include "harness/system/status_macros.h"

namespace bfbench {
namespace {

namespace fs = std::filesystem;

absl::Status CannotWrite(const std::string& name, int error = errno) {
  return absl::ErrnoToStatus(error, "cannot write " + name);
}

absl::Status Exists(const std::string& name, const char* remark = "") {
  return absl::AlreadyExistsError(name + " exists" + remark + "; --overwrite replaces it");
}

bool IsGenerated(const fs::path& path) {
  std::string start(1024, '\0');
  std::ifstream(path, std::ios::binary).read(start.data(), std::ssize(start));
  return start.find(kGeneratedMark) != std::string::npos;
}

// Also through a link to a file that is not there yet.
fs::path Resolve(fs::path path, std::error_code& error) {
  while (fs::is_symlink(path, error)) path = path.parent_path() / fs::read_symlink(path, error);
  return fs::weakly_canonical(fs::absolute(path, error), error);
}

}  // namespace

absl::StatusOr<OutputFile> OutputFile::Plan(const std::string& path, Replace replace) {
  struct stat old = {};
  const bool exists = stat(path.c_str(), &old) == 0;
  if (!exists && errno != ENOENT) return CannotWrite(path);
  if (exists && S_ISDIR(old.st_mode)) return CannotWrite(path, EISDIR);
  if (exists && access(path.c_str(), W_OK) != 0) return CannotWrite(path);
  const bool is_stream = path.starts_with("/dev/std") || path.starts_with("/dev/fd/");
  if (exists && (is_stream || !S_ISREG(old.st_mode))) {
    OutputFile device(path, path);
    device.is_device_ = true;
    return device;
  }
  if (exists && replace == Replace::kNothing) return Exists(path);
  if (exists && replace == Replace::kGenerated && !IsGenerated(path)) {
    return Exists(path, " and is no plot or page of bfbench's");
  }

  std::error_code error;
  OutputFile file(path, Resolve(path, error));
  if (error) return CannotWrite(path, error.value());
  file.replaces_a_file_ = exists;
  BFBENCH_RETURN_IF_ERROR(file.OpenDraft());
  file.DiscardDraft();
  return file;
}

OutputFile::~OutputFile() { DiscardDraft(); }

absl::Status OutputFile::OpenDraft() {
  draft_ = target_.parent_path() / absl::StrFormat("bfbench-%08x.partial", std::random_device()());
  file_ = Descriptor(open(draft_.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666));
  if (!file_.is_open()) return CannotWrite(name_);
  if (struct stat old = {}; stat(target_.c_str(), &old) == 0) fchmod(file_.get(), old.st_mode);
  return absl::OkStatus();
}

void OutputFile::DiscardDraft() {
  if (file_.is_open() && !draft_.empty()) unlink(draft_.c_str());
  file_.Close();
}

absl::Status OutputFile::Append(std::string_view bytes) {
  if (!file_.is_open() && is_device_) {
    file_ = Descriptor(open(target_.c_str(), O_WRONLY | O_APPEND | O_CLOEXEC));
    if (!file_.is_open()) return CannotWrite(name_);
  }
  if (!file_.is_open()) BFBENCH_RETURN_IF_ERROR(OpenDraft());
  return WriteAll(file_.get(), name_, bytes);
}

absl::Status OutputFile::PutInPlace() {
  if (!file_.is_open() || draft_.empty()) return absl::OkStatus();
  // Another process may have made the file since it was planned.
  if (!replaces_a_file_ && access(target_.c_str(), F_OK) == 0) return Exists(name_);
  if (replaces_a_file_ && fsync(file_.get()) != 0) return CannotWrite(name_);
  if (std::rename(draft_.c_str(), target_.c_str()) != 0) return CannotWrite(name_);
  draft_.clear();
  return absl::OkStatus();
}

absl::Status OutputFile::Write(std::string_view bytes) {
  BFBENCH_RETURN_IF_ERROR(Append(bytes));
  return PutInPlace();
}

bool OutputFile::IsSameFile(const OutputFile& other) const {
  std::error_code absent;
  return target_ == other.target_ || fs::equivalent(target_, other.target_, absent);
}

}  // namespace bfbench
