#include "tests/bench/Contest.h"

#include <benchmark/benchmark.h>

#include <algorithm>
#include <chrono>
#include <cmath>
#include <cstdio>
#include <iomanip>
#include <numeric>
#include <sstream>

namespace bench {
namespace {

/// Prints the rows as they come, and each work's geometric mean after its last.
class Table : public benchmark::BenchmarkReporter {
public:
    bool ReportContext(const Context& context) override {
        std::printf(
            "%d cores at %.0f MHz. Times are medians for one operation; contenders take turns in every round.\n\n",
            context.cpu_info.num_cpus, context.cpu_info.cycles_per_second / 1e6);
        std::printf(
            "| work | workload | ours | fastest peer | ratio | answers |\n| --- | --- | --- | --- | --- | --- |\n");
        return true;
    }
    void ReportRuns(const std::vector<Run>& /*runs*/) override {}
    void Finalize() override { begin(""); }

    void begin(const std::string& work) {
        if (work == _work) return;
        if (_ratios.size() > 1) {
            const double product = std::accumulate(_ratios.begin(), _ratios.end(), 1.0, std::multiplies<>());
            std::printf("| %s | **mean** (least %.2fx) | | | **%.2fx** | |\n", _work.c_str(),
                        *std::min_element(_ratios.begin(), _ratios.end()),
                        std::pow(product, 1.0 / static_cast<double>(_ratios.size())));
        }
        _ratios.clear();
        _work = work;
    }

    void add(const std::string& workload, double ours, const std::string& peer, double theirs,
             const std::string& answers) {
        _ratios.push_back(theirs / ours);
        std::printf("| %s | %s | %s | %s, %s | %.2fx | %s |\n", _work.c_str(), workload.c_str(), duration(ours).c_str(),
                    peer.c_str(), duration(theirs).c_str(), _ratios.back(), answers.c_str());
    }

    bool failed = false;

private:
    std::string _work;
    std::vector<double> _ratios;
};

Table& table() {
    static Table instance;
    return instance;
}

void hold(const std::string& workload, const Contest& contest) {
    std::vector<const Contender*> contenders{&contest.ours};
    for (const Contender& peer : contest.peers) contenders.push_back(&peer);
    std::vector<std::vector<double>> rounds(contest.rounds);
    for (std::vector<double>& round : rounds) {
        for (const Contender* contender : contenders) {
            if (contender->prepare) contender->prepare();
            round.push_back((contender->timedJob ? contender->timedJob() : secondsOf(contender->job)) /
                            contest.operations);
        }
    }

    const std::vector<double> times = medians(rounds);
    const auto fastest = static_cast<std::size_t>(std::min_element(times.begin() + 1, times.end()) - times.begin());
    table().add(workload, times[0], contenders[fastest]->name, times[fastest], contest.compare());
}

void addRow(const std::string& work, const std::string& workload, const std::function<void()>& print) {
    benchmark::RegisterBenchmark((work + '/' + workload).c_str(), [=](benchmark::State& state) {
        while (state.KeepRunning()) {
            table().begin(work);
            try {
                print();
            } catch (const std::exception& error) {
                std::printf("| %s | %s | | | | FAILED: %s |\n", work.c_str(), workload.c_str(), error.what());
                table().failed = true;
            }
            static_cast<void>(std::fflush(stdout));
        }
    })->Iterations(1);
}

} // namespace

void addContest(const std::string& work, const std::string& workload, std::function<Contest()> setUp) {
    addRow(work, workload, [workload, setUp = std::move(setUp)] { hold(workload, setUp()); });
}

void addFigure(const std::string& work, const std::string& workload, std::function<std::string()> measure) {
    addRow(work, workload, [work, workload, measure = std::move(measure)] {
        std::printf("| %s | %s | %s | | | |\n", work.c_str(), workload.c_str(), measure().c_str());
    });
}

std::string agreement(std::size_t differing, std::size_t total, double allowedShare) {
    const std::string of = " of " + std::to_string(total);
    if (static_cast<double>(differing) > allowedShare * static_cast<double>(total))
        throw std::runtime_error(std::to_string(differing) + of + " differ");
    return differing == 0 ? "all " + std::to_string(total) + " agree" : std::to_string(differing) + of + " differ";
}

std::string duration(double seconds) {
    std::ostringstream text;
    text << std::setprecision(3);
    if (seconds < 0.9995e-6) {
        text << 1e9 * seconds << " ns";
    } else if (seconds < 0.9995e-3) {
        text << 1e6 * seconds << " µs";
    } else if (seconds < 0.9995) {
        text << 1e3 * seconds << " ms";
    } else {
        text << seconds << " s";
    }
    return text.str();
}

double secondsOf(const std::function<void()>& job) {
    const auto start = std::chrono::steady_clock::now();
    job();
    benchmark::ClobberMemory();
    return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

std::vector<double> medians(const std::vector<std::vector<double>>& runs) {
    std::vector<double> result(runs.front().size());
    std::vector<double> values(runs.size());
    for (std::size_t place = 0; place < result.size(); ++place) {
        std::transform(runs.begin(), runs.end(), values.begin(), [&](const auto& run) { return run[place]; });
        std::sort(values.begin(), values.end());
        result[place] = values[values.size() / 2];
    }
    return result;
}

double medianSecondsOf(const std::function<void()>& job, int runs) {
    std::vector<std::vector<double>> times(runs);
    for (std::vector<double>& time : times) time.push_back(secondsOf(job));
    return medians(times).front();
}

void evictCaches() {
    static const std::vector<char> filler(std::size_t{96} << 20U, 1);
    for (std::size_t line = 0; line < filler.size(); line += 64)
        static_cast<void>(*static_cast<const volatile char*>(&filler[line]));
}

std::size_t differing(std::vector<std::array<std::uint32_t, 2>> a, std::vector<std::array<std::uint32_t, 2>> b) {
    std::sort(a.begin(), a.end());
    std::sort(b.begin(), b.end());
    std::vector<std::array<std::uint32_t, 2>> odd;
    std::set_symmetric_difference(a.begin(), a.end(), b.begin(), b.end(), std::back_inserter(odd));
    return odd.size();
}

bool runContests() {
    benchmark::RunSpecifiedBenchmarks(&table());
    return !table().failed;
}

} // namespace bench
