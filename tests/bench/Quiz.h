#pragma once

#include "tests/bench/Contest.h"

#include <algorithm>
#include <cmath>
#include <memory>

namespace bench {

/// Makes a contest in which each contender answers the same questions with a number, and all are compared with ours.
class Quiz {
public:
    enum class Caches { Warm, Cold };

    /// With cold caches, each question is slow to set up, so only the first hundred are asked.
    explicit Quiz(std::size_t questions, Caches caches = Caches::Warm)
        : _questions(caches == Caches::Cold ? std::min<std::size_t>(questions, 100) : questions), _caches(caches) {
        _contest.operations = static_cast<double>(_questions);
    }

    /// The first to enter is ourselves.
    template <class Answer>
    Quiz& enter(const std::string& name, const Answer& answer) {
        const auto answers = _answers.emplace_back(std::make_shared<std::vector<double>>(_questions));
        Contender contender{name, [answers, answer] {
                                for (std::size_t index = 0; index < answers->size(); ++index)
                                    (*answers)[index] = static_cast<double>(answer(index));
                            }};
        if (_caches == Caches::Cold) {
            contender.timedJob = [answers, answer] {
                double seconds = 0;
                for (std::size_t index = 0; index < answers->size(); ++index) {
                    evictCaches();
                    seconds += secondsOf([&] { (*answers)[index] = static_cast<double>(answer(index)); });
                }
                return seconds;
            };
        }
        if (_answers.size() == 1) {
            _contest.ours = contender;
        } else {
            _contest.peers.push_back(contender);
        }
        return *this;
    }

    /// Answers agree if they are within `absolute` + `relative` * ours. The peers work in float and are not exact, so
    /// `allowedShare` of them may not.
    Contest contest(double absolute, double relative, double allowedShare, int rounds = 9) {
        _contest.rounds = _caches == Caches::Cold ? 3 : rounds;
        _contest.compare = [=, answers = _answers] {
            std::size_t differing = 0;
            const std::vector<double>& ours = *answers.front();
            for (std::size_t index = 0; index < ours.size(); ++index) {
                differing +=
                    std::any_of(answers.begin() + 1, answers.end(),
                                [&](const auto& theirs) {
                                    return (*theirs)[index] != ours[index] &&
                                           !(std::isfinite(ours[index]) && std::abs((*theirs)[index] - ours[index]) <=
                                                                               absolute + relative * ours[index]);
                                })
                        ? 1
                        : 0;
            }
            return agreement(differing, ours.size(), allowedShare);
        };
        return _contest;
    }

private:
    std::size_t _questions;
    Caches _caches;
    Contest _contest;
    std::vector<std::shared_ptr<std::vector<double>>> _answers;
};

} // namespace bench
