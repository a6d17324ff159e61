#pragma once

#include <condition_variable>
#include <cstddef>
#include <exception>
#include <mutex>
#include <thread>
#include <utility>
#include <vector>

namespace sightline {

/// Runs the jobs of a `VisibilityBatch`, for programs with no job system of their own.
/// Its threads sleep between calls. Call it from one thread at a time.
class ThreadPool {
 public:
  /// The calling thread counts as one, and works too. At most 256 are used.
  explicit ThreadPool(std::size_t thread_count = std::thread::hardware_concurrency()) : ThreadPool(Empty{}) {
    // The pool is whole by now, so if a thread cannot start, the destructor stops the others.
    for (std::size_t i = 1; i < thread_count && i < 256; ++i) threads_.emplace_back([this] { serve(); });
  }

  ThreadPool(const ThreadPool&) = delete;
  ThreadPool(ThreadPool&&) = delete;
  ThreadPool& operator=(const ThreadPool&) = delete;
  ThreadPool& operator=(ThreadPool&&) = delete;

  ~ThreadPool() {
    {
      const std::lock_guard lock(mutex_);
      is_closing_ = true;
    }
    work_ready_.notify_all();
    for (std::thread& thread : threads_) thread.join();
  }

  std::size_t thread_count() const { return threads_.size() + 1; }

  /// Calls `job(i)` for each i below `count`, and returns when all have finished. If any throws, as when memory runs
  /// out, the first exception is passed on then.
  template <typename Job>
  void operator()(std::size_t count, const Job& job) {
    std::unique_lock lock(mutex_);
    job_ = &job;
    call_ = [](const void* erased, std::size_t i) { (*static_cast<const Job*>(erased))(i); };
    next_ = 0;
    count_ = unfinished_ = count;
    work_ready_.notify_all();
    work(lock);
    work_done_.wait(lock, [this] { return unfinished_ == 0; });
    if (failure_) std::rethrow_exception(std::exchange(failure_, nullptr));
  }

 private:
  struct Empty {};
  explicit ThreadPool(Empty /*tag*/) {}

  std::exception_ptr attempt(std::size_t i) const {
#if defined(__cpp_exceptions)
    try {
      call_(job_, i);
    } catch (...) {
      return std::current_exception();
    }
#else
    call_(job_, i);
#endif
    return nullptr;
  }

  void serve() {
    std::unique_lock lock(mutex_);
    while (!is_closing_) {
      work(lock);
      work_ready_.wait(lock, [this] { return is_closing_ || next_ < count_; });
    }
  }

  void work(std::unique_lock<std::mutex>& lock) {
    while (next_ < count_) {
      const std::size_t i = next_++;
      lock.unlock();
      const std::exception_ptr failure = attempt(i);
      lock.lock();
      if (!failure_) failure_ = failure;
      if (--unfinished_ == 0) work_done_.notify_one();
    }
  }

  std::mutex mutex_;
  std::condition_variable work_ready_;
  std::condition_variable work_done_;
  const void* job_ = nullptr;
  void (*call_)(const void*, std::size_t) = nullptr;
  std::size_t next_ = 0;
  std::size_t count_ = 0;
  std::size_t unfinished_ = 0;
  std::exception_ptr failure_;
  bool is_closing_ = false;
  std::vector<std::thread> threads_;
};

}  // namespace sightline
