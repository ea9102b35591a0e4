// What the analyses in Playback.h, Study.h and Inspection.h have in common: where their input comes from, how they
// report to the caller while they work, and how they are shared among threads and processes.

#pragma once

#include <osgcollide/Error.h>
#include <osgcollide/Scene.h>

#include <functional>
#include <optional>

namespace osgcollide {

/// Where an analysis gets its scene or its product. `{"crash.xml"}` reads that file.
template <class Loaded>
struct AnalysisSource {
    /// The file to read. Messages and reports also call the input by this name.
    std::string name = {};
    /// If set, it is called in place of reading the file. It must pass the options on to whatever it loads, since the
    /// files that are read identify the job to a checkpoint and to other ranks.
    std::function<Loaded(const LoadOptions&)> load = {};
    /// How to load it. The analysis sets `textures`, `onFile` and `onWarning` itself.
    LoadOptions options = {};
};

struct AnalysisProgress {
    std::string unit; ///< What is counted, such as "task".
    std::size_t done = 0;
    std::size_t total = 0;
};

/// The caller's view of an analysis at work. Each callback may be empty.
struct AnalysisMonitor {
    /// Gets each distinct warning once, on the calling thread.
    std::function<void(const std::string& warning)> onWarning = {};
    /// Called before the first task, when `done` counts those that a checkpoint held, and then after each task. The
    /// calls may come from any thread, but never two at once. Return false to cancel: the analysis then waits for the
    /// tasks that have begun, and throws AnalysisCancelled.
    std::function<bool(const AnalysisProgress& progress)> onProgress = {};
    /// Messages name an option by its member, such as "rate", and a function by its name. A program whose users know
    /// them by other names translates them here, from any thread.
    std::function<std::string(const std::string& name)> translateName = {};
};

/// Thrown when AnalysisMonitor::onProgress has returned false. A checkpoint keeps the tasks that were finished.
class OSGCOLLIDE_API AnalysisCancelled : public Error {
public:
    using Error::Error;
};

/// Carries messages between the processes, or ranks, that share an analysis. Messages from one rank to another must
/// arrive in order. It is used by one thread at a time, though not always by the same one.
///
/// Every rank calls the same analysis with the same options. Rank 0 hands out the tasks and gets the whole result,
/// and the others get only the answer. If one rank fails, the analysis throws on all.
class OSGCOLLIDE_API RankTransport {
public:
    virtual ~RankTransport() = default;

    virtual int rank() const = 0;
    virtual int size() const = 0;
    virtual void send(int to, const std::string& bytes) = 0;

    struct Message {
        int from;
        std::string bytes;
    };
    /// Waits for the next message from that rank, or from any.
    virtual Message receive(std::optional<int> from) = 0;

    /// Call this in place of the analysis on a rank that cannot take part, or the others would wait for it. Their
    /// analyses throw, with `failure` as the cause if it is given.
    void abstain(const std::optional<std::string>& failure = {});
};

/// How an analysis is carried out. The findings do not depend on the threads, the ranks or the checkpoint.
struct JobOptions {
    AnalysisMonitor monitor = {};
    /// The most threads that each rank uses; 0 for all the cores that it may run on.
    unsigned threads = 0;
    /// Stops at the first contact, and gives no more than AnalysisResult::contact.
    bool answerOnly = false;
    /// Finished tasks are kept in this file, and the same analysis resumes from it. The file of another analysis, or
    /// of other input, is refused and left as it is. The input must come from files.
    std::optional<std::string> checkpoint = {};
    /// Shares the work with other processes. It may be null.
    RankTransport* transport = nullptr;
};

struct AnalysisResult {
    /// Whether anything touched: an event in a run, a collision in a study, a clash other than a near one, or a strike.
    bool contact = false;
    /// If true, `contact` is the only finding, and the lists are empty whatever it says. That is so with
    /// JobOptions::answerOnly, and on every rank but 0.
    bool answerOnly = false;
};

} // namespace osgcollide
