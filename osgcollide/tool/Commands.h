#pragma once

#include <osgcollide/Removal.h>

#include <optional>
#include <string>

namespace osgcollide::tool {

struct Outcome {
    std::string output; ///< For standard output.
    bool contact = false;
};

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
    bool json = false;
};

struct RunRequest {
    std::string scene;
    double rate = 60;
    std::optional<double> duration;
    unsigned threads = 0;
    bool continuous = false;
    bool parts = false;
    bool timings = false;
    OutputRequest output;
};

struct ClashRequest {
    std::string model;
    double clearance = 0;
    unsigned threads = 0;
    OutputRequest output;
};

struct PullRequest {
    std::string model;
    std::string part;
    std::optional<std::string> by;
    std::optional<std::string> path;
    RemovalOptions options;
    unsigned threads = 0;
    OutputRequest output;
};

struct ViewRequest {
    std::string scene;
    bool continuous = false;
};

Outcome info(const InfoRequest& request);
Outcome check(const CheckRequest& request);
Outcome run(const RunRequest& request);
Outcome clash(const ClashRequest& request);
Outcome pull(const PullRequest& request);
Outcome view(const ViewRequest& request);

} // namespace osgcollide::tool
