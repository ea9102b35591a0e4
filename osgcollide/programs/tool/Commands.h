#pragma once

#include <osgcollide/Plan.h>
#include <osgcollide/Playback.h>
#include <osgcollide/Training.h>

#include <optional>
#include <string>

namespace osgcollide::tool {

struct Outcome {
    std::string output; ///< For standard output.
    bool contact = false;
    bool failed = false; ///< What --fail-on names has been found.
};

/// By TreeLayout.
inline constexpr std::array kLayoutNames{"wide",       "binary",  "no-leaf", "quantized", "quantized-no-leaf",
                                         "compressed", "oriented"};

struct OutputRequest {
    bool json = false;
    std::optional<std::string> csv; ///< A file, or empty for standard output.
    std::optional<std::string> report;
    // Only for ways out:
    std::optional<std::string> envelope;
    std::optional<double> accuracy;
    std::optional<std::string> procedure;
    std::optional<std::string> animation;
};

struct InfoRequest {
    std::string model;
    std::optional<std::string> write;
    bool force = false;
    bool json = false;
};

struct ConvertRequest {
    std::string input;
    std::string output;
    unsigned threads = 0;
    bool json = false;
};

struct CheckRequest {
    std::string modelA;
    std::string modelB;
    std::string poseA = "0,0,0";
    std::string poseB = "0,0,0";
    std::optional<std::string> toB;
    TreeLayout tree = TreeLayout::Wide;
    bool json = false;
};

struct CompareRequest {
    std::string modelA;
    std::string modelB;
    std::string poseA = "0,0,0";
    std::optional<std::string> poseB;
    unsigned poses = 100;
    bool json = false;
};

/// For the commands that are shared out among threads and ranks.
struct SharedRequest {
    unsigned threads = 0;
    std::optional<std::string> checkpoint;
    bool any = false; ///< Only whether anything touches.
    OutputRequest output;
};

struct PlayRequest {
    std::string scene;
    PlayOptions options;             ///< Without its ranges and its rate.
    std::vector<std::string> ranges; ///< As they were typed.
    std::uint64_t trial = 0;
    std::optional<double> rate;
    std::optional<std::string> failOn; ///< "clearance", or "clearance=D".
};

struct RunRequest : SharedRequest {
    PlayRequest play;
    bool parts = false;
    bool timings = false;
    bool noImpacts = false;
};

struct StudyRequest : SharedRequest {
    PlayRequest play;
    std::uint64_t trials = 1000;
};

struct ClashRequest : SharedRequest {
    std::string model;
    ClashOptions options;
    std::vector<std::string> failOn;
    TreeLayout tree = TreeLayout::Wide;
};

struct PullRequest {
    std::string model;
    std::string part;
    std::optional<std::string> by;
    std::optional<std::string> path;
    std::optional<double> turn;
    std::optional<std::string> axis;
    std::optional<std::string> about;
    std::vector<std::string> without;
    RemovalOptions options;
    TreeLayout tree = TreeLayout::Wide;
    unsigned threads = 0;
    OutputRequest output;
};

struct PlanRequest {
    std::string model;
    bool all = false;
    std::optional<std::string> to;
    PlanOptions options; ///< Without its goal.
    OutputRequest output;
};

struct AccessRequest {
    std::string model;
    std::string fastener;
    std::string tool = "spanner"; ///< One of ours, or a model.
    std::optional<std::string> grip;
    std::optional<double> swing;
    std::vector<std::string> without;
    std::optional<std::string> write;
    bool json = false;
};

struct VerifyRequest {
    std::string procedure;
    std::optional<std::string> record;
    unsigned threads = 0;
    OutputRequest output;
};

struct ViewRequest {
    PlayRequest play;
    ClashOptions clashes;
};

struct TrainRequest {
    std::string procedure;
    std::optional<std::string> record = {};
    std::optional<std::string> report = {};
    std::optional<std::string> write = {};
    std::optional<Lesson::Mode> mode = {};
};

/// What a command needs besides its request.
struct Context {
    AnalysisMonitor monitor;
    LoadOptions loading;
    RankTransport* transport = nullptr; ///< Null without MPI.
    /// Set just before an analysis is called. A rank that never gets that far must tell the others so.
    bool hasJoinedRanks = false;
};

// Only rank 0 calls these.
Outcome info(const InfoRequest& request, const Context& context);
Outcome convert(const ConvertRequest& request, const Context& context);
Outcome check(const CheckRequest& request, const Context& context);
Outcome compare(const CompareRequest& request, const Context& context);
Outcome pull(const PullRequest& request, const Context& context);
Outcome plan(const PlanRequest& request, const Context& context);
Outcome toolAccess(const AccessRequest& request, const Context& context);
Outcome verify(const VerifyRequest& request, const Context& context);
Outcome view(const ViewRequest& request, const Context& context);
Outcome train(const TrainRequest& request, const Context& context);
// Every rank calls these, and only rank 0 has an outcome.
Outcome run(const RunRequest& request, Context& context);
Outcome study(const StudyRequest& request, Context& context);
Outcome clash(const ClashRequest& request, Context& context);

} // namespace osgcollide::tool
