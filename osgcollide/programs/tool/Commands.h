#pragma once

#include "osgcollide/jobs/Crew.h"

#include <osgcollide/Removal.h>

#include <optional>
#include <string>

namespace osgcollide::tool {

struct Outcome {
    std::string output; ///< For standard output.
    bool contact = false;
};

/// By TreeLayout.
inline constexpr std::array kLayoutNames{"wide",       "binary",  "no-leaf", "quantized", "quantized-no-leaf",
                                         "compressed", "oriented"};

struct OutputRequest {
    bool json = false;
    std::optional<std::string> csv; ///< A file, or empty for standard output.
    std::optional<std::string> report;
};

struct InfoRequest {
    std::string model;
    std::optional<std::string> write;
    bool force = false;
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
    jobs::JobOptions job;
    bool any = false; ///< Only whether anything touches.
    OutputRequest output;
};

struct VariationRequest {
    std::vector<std::string> ranges;
    std::uint64_t seed = 1;
    std::optional<std::uint64_t> trial;
};

struct PlayRequest {
    std::string scene;
    double rate = 60;
    std::optional<double> duration;
    bool continuous = false;
    bool parts = false;
    TreeLayout tree = TreeLayout::Wide;
    VariationRequest variation;
};

struct RunRequest : SharedRequest {
    PlayRequest play;
    bool timings = false;
};

struct StudyRequest : SharedRequest {
    PlayRequest play;
    std::uint64_t trials = 1000;
};

struct ClashRequest : SharedRequest {
    std::string model;
    double clearance = 0;
    TreeLayout tree = TreeLayout::Wide;
};

struct PullRequest {
    std::string model;
    std::string part;
    std::optional<std::string> by;
    std::optional<std::string> path;
    RemovalOptions options;
    TreeLayout tree = TreeLayout::Wide;
    unsigned threads = 0;
    OutputRequest output;
};

struct ViewRequest {
    std::string scene;
    bool continuous = false;
    TreeLayout tree = TreeLayout::Wide;
    VariationRequest variation;
};

Outcome info(const InfoRequest& request);
Outcome check(const CheckRequest& request);
Outcome compare(const CompareRequest& request);
Outcome pull(const PullRequest& request);
Outcome view(const ViewRequest& request);
// Every rank calls these, and only the leader's has an outcome.
Outcome run(const RunRequest& request, jobs::Crew& crew);
Outcome study(const StudyRequest& request, jobs::Crew& crew);
Outcome clash(const ClashRequest& request, jobs::Crew& crew);

} // namespace osgcollide::tool
