// Work whose cost could grow faster than the job.

#pragma once

namespace bench {

/// Commands of the tool on large inputs, each beside a smaller or plainer one.
void addCliffContests();
/// The tool's runs on two workers, beside one.
void addWorkerContests();
/// The overlay in a large world, beside a small one that shows the same.
void addOverlayContests();

} // namespace bench
