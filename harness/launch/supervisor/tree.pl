# Measuring and ending the tree of processes under us.

# Updates a run's CPU time, memory and time queued from /proc. A process may end while it is being read, so any of its
# files may come back empty.
sub sample {
    my ($run) = @_;
    my ($cpu, $queued, %resident) = ($reaped_cpu, 0);
    for my $pid (descendants($$)) {
        my @stat = split " ", slurp("/proc/$pid/stat") =~ s/.*\)//sr or next;
        $cpu += $_ / $TICKS_A_SECOND for @stat[11 .. 14];    # User and system time, its own and its dead children's.
        for my $task (tasks($pid)) {
            my $delay = ((split " ", slurp("$task/schedstat"))[1] // 0) / 1e9;
            $queued = max($queued, $delay - ($run->{delays}{$task} // 0));
            $run->{delays}{$task} = $delay;
            # Any thread gives the memory, because the first may have ended before the others.
            $resident{$pid} ||= [$task, $1 * 1024] if !$resident{$pid} && slurp("$task/status") =~ /^VmRSS:\s*(\d+)/m;
        }
    }
    my $memory = 0;
    $memory += $_->[1] for values %resident;
    if (keys %resident > 1 && $memory > $run->{memory}) {
        # Pages shared after a fork count once. A vfork shows them twice for a moment, so two samples must agree.
        my $shared = 0;
        $shared += slurp("$_->[0]/smaps_rollup") =~ /^Pss:\s*(\d+)/m ? $1 * 1024 : $_->[1] for values %resident;
        $memory = min($shared, $run->{shared});
        $run->{shared} = $shared;
    }
    @$run{qw(cpu memory queued)} = (max($run->{cpu}, $cpu), max($run->{memory}, $memory), $run->{queued} + $queued);
}

# Kills every descendant. Orphans are adopted by this process, so the tree is gone when no child is left.
sub kill_tree {
    until (reap($WNOHANG) < 0) {
        my @tree = descendants($$);
        kill "KILL", map { (-$_, $_) } @tree;
        reap(0) if @tree;
    }
}

# Waits for one child, and adds what it used to the run's totals.
sub reap {
    my ($flags, $code, $usage) = (@_, "\0" x 4, "\0" x 144);
    my $pid = syscall $call{wait4}, -1, $code, $flags | $__WALL, $usage;
    return $pid if $pid <= 0;    # 0 while every child runs, and -1 when there is none.
    my ($user, $user_micro, $system, $system_micro, $kb) = unpack "q5", $usage;
    $reaped_cpu += $user + $system + ($user_micro + $system_micro) / 1e6;
    $reaped_kb = max($reaped_kb, $kb);
    $status //= unpack "i", $code if $pid == $program;
    return $pid;
}

sub descendants { map { ($_, descendants($_)) } map { split " ", slurp("$_/children") } tasks($_[0]) }
sub tasks { map { "/proc/$_[0]/task/$_" } names_in("/proc/$_[0]/task") }
sub adopt_orphans { call(prctl => $PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0) }
