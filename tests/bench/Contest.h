#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <string>
#include <vector>

namespace bench {

struct Contender {
    std::string name;
    /// Does the whole job once, and leaves its answers where `compare` can see them.
    std::function<void()> job;
    /// Runs before each job, off the clock.
    std::function<void()> prepare = {};
    /// If set, it stands in for `job`, and gives the seconds that count.
    std::function<double()> timedJob = {};
};

/// Ourselves against one or more peers on one job. The ratio is to the fastest of them.
struct Contest {
    double operations = 1; ///< In one job.
    Contender ours;
    std::vector<Contender> peers;
    /// How the answers compare. It throws if they differ by more than the peers' rounding explains.
    std::function<std::string()> compare;
    int rounds = 9;
};

/// Registers the benchmark "work/workload". The contest is set up only if it is selected.
void addContest(const std::string& work, const std::string& workload, std::function<Contest()> setUp);

/// Registers a figure that has no peer.
void addFigure(const std::string& work, const std::string& workload, std::function<std::string()> measure);

/// Throws if more than `allowedShare` of the answers differ.
std::string agreement(std::size_t differing, std::size_t total, double allowedShare);

std::string duration(double seconds);
double secondsOf(const std::function<void()>& job);
double medianSecondsOf(const std::function<void()>& job, int runs);
/// Reads enough memory to push all else out of the processor's caches.
void evictCaches();
/// How many are in only one of the lists.
std::size_t differing(std::vector<std::array<std::uint32_t, 2>> a, std::vector<std::array<std::uint32_t, 2>> b);
/// For each place in the equally long runs, its median over them.
std::vector<double> medians(const std::vector<std::vector<double>>& runs);

/// Runs what is registered, printing a table as it goes. Returns false if any answers differed.
bool runContests();

} // namespace bench
