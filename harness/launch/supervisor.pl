# Runs one program after another for supervised.ts, and limits and measures each one's whole process tree.
#
# Node can neither fork cheaply nor call wait4, prlimit or prctl. Perl can, needs no compiler, and is part of every
# Debian and Ubuntu. Each run starts as a copy of this process, so it stays small: no module, not even `constant`.
# The files in supervisor/ are appended to this one, and share its variables. protocol.ts describes the packets.
#
# Arguments: the scratch folder, the largest file that a program may write, then the system calls as name=number.
use strict;
use warnings FATAL => "all";
no warnings qw(exec newline recursion);    # A program can cause these: by a file's name, say, or by deep folders.

my ($scratch, $file_bytes) = splice @ARGV, 0, 2;
my %call = map { my ($name, $number) = split /=/; ($name, $number + 0) } @ARGV;
my ($CHUNK_BYTES, $PAGE_BYTES, $TICKS_A_SECOND, $UNLIMITED) = (65536, 4096, 100, ~0);
# Linux's own constants, which are the same on x64 and arm64.
my ($WNOHANG, $WUNTRACED, $__WALL, $SIG_SETMASK, $SIGKILL, $SIGXFSZ) = (1, 2, 0x40000000, 2, 9, 25);
my ($PR_SET_PDEATHSIG, $PR_SET_DUMPABLE, $PR_SET_CHILD_SUBREAPER) = (1, 4, 36);
my ($CLOCK_MONOTONIC, $ADDR_NO_RANDOMIZE, $FIONREAD, $SPLICE_F_NONBLOCK, $AT_FDCWD) = (1, 0x40000, 0x541B, 2, -100);
my ($O_WRONLY, $O_CREAT, $MFD_CLOEXEC, $MFD_ALLOW_SEALING, $F_ADD_SEALS, $ALL_SEALS) = (1, 0100, 1, 2, 1033, 15);
my %RLIMIT = (cpu => 0, fsize => 1, data => 2, stack => 3, core => 4, nproc => 6, as => 9);
# The current run's first process, its status once it has ended, and what its dead processes have used.
my ($program, $status, $reaped_cpu, $reaped_kb) = (0, undef, 0, 0);
# The packets that wait for the next reply, and the environment as it was last sent.
my ($unsent, $variables) = ("", "");

# The processes to kill are read from /proc. In that of another PID namespace, the numbers would name other processes.
(readlink("/proc/self") // "") eq $$ or die "/proc does not show this PID namespace\n";
-r "/proc/$$/task/$$/children" or die "this kernel does not list a process's children\n";
chdir $scratch and opendir my $scratch_handle, "." or die "cannot enter $scratch: $!\n";
mask_signals("\xff" x 8);
call(prctl => $PR_SET_DUMPABLE, 0, 0, 0, 0);    # So that a program cannot trace us or open our pipes.
adopt_orphans();
END { kill_tree() }

# This first process stays behind as a guard: if a program kills or stops the supervisor, the guard kills the tree.
my $supervisor = fork // die "cannot fork: $!\n";
if ($supervisor) {
    waitpid($supervisor, $WUNTRACED) > 0 or die "cannot wait for the supervisor: $!\n";
    kill_tree();
    empty_folder($scratch_handle);
    rmdir $scratch;    # In a sandbox this fails, and the folder goes with the sandbox.
    exit;
}
adopt_orphans();
my %ceiling = lift_limits();
set_limit(core => 0) or die "cannot limit core: $!\n";
my $personality_error = syscall($call{personality}, $ADDR_NO_RANDOMIZE) < 0 ? "$!" : "";
reply("Y", join "\0", $personality_error, map { "$_=$ceiling{$_}" } keys %ceiling);
while (1) {
    my ($kind, $payload) = receive_packet();
    serve(split /\0/, $payload, -1) if $kind eq "Q";
    reply("S", sandbox_state())     if $kind eq "S";    # Any other packet was meant for a run that has ended.
}

# Carries out one request: writes its files, runs its command, sends the result, and empties the scratch folder.
sub serve {
    my @fields = @_;
    my %limit;
    @limit{qw(cpu wall memory output processes signal grace period)} = splice @fields, 0, 8;
    my ($folder, $collect, $input_size) = splice @fields, 0, 3;
    my @command = splice @fields, 0, shift @fields;
    my @files   = splice @fields, 0, 2 * shift @fields;
    my $new_variables  = join "\0", @fields;
    ($variables, %ENV) = ($new_variables, @fields) if $new_variables ne $variables;

    my $input = $input_size eq "live" ? live_input() : stored_input($input_size);
    mkdir $folder and chdir $folder or die "cannot make a folder in $scratch: $!\n";
    receive_file(splice @files, 0, 2) while @files;
    my @result = run(\@command, $input, \%limit);
    send_files($collect) if length $collect;
    reply("R", join " ", @result);
    empty_folder($scratch_handle);
}

# Runs a command to its end. Returns the fields of the result, in the order that decodeResult in protocol.ts reads.
sub run {
    my ($command, $input, $limit) = @_;
    pipe my $out, my $out_end and pipe my $err, my $err_end and pipe my $fault, my $fault_end or die "pipe: $!\n";
    ($status, $reaped_cpu, $reaped_kb) = (undef, 0, 0);
    my $run = { start => now(), input => $input, pipes => { O => $out, E => $err } };
    $run->{$_} = 0 for qw(written cpu memory shared queued);
    my @setup_calls = setup_calls($limit, $input->{stdin}, $out_end, $err_end);
    $program = fork // die "cannot fork: $!\n";
    if (!$program) {
        eval {
            call(@$_) for @setup_calls;
            exec { $command->[0] } @$command or die "exec: $!\n";
        };
        syswrite $fault_end, $@;
        kill "KILL", $$;
    }
    close $_ or die "cannot close a pipe: $!\n" for $out_end, $err_end, $fault_end;
    # This read waits for the exec, which closes the pipe. Until then, any page that we wrote to would have to be
    # copied.
    sysread($fault, my $reason, $CHUNK_BYTES) // die "cannot read a pipe: $!\n";
    if ($reason =~ /^exec: (.*)/) { reply("F", $1) }
    elsif (length $reason)        { die $reason }

    my $stopped_for = watch($run, $limit);
    my $wall = now() - $run->{start};
    my $was_signalled = $limit->{signal} && $stopped_for && $stopped_for ne "memory";
    send_stop_signal($run, $limit) if $was_signalled;
    kill_tree();
    drain($run, $was_signalled ? $UNLIMITED : $limit->{output});

    $run->{cpu}    = max($run->{cpu},    $reaped_cpu);
    $run->{memory} = max($run->{memory}, $reaped_kb * 1024);
    # What a program uses after the stop signal does not change why it was stopped.
    my $exceeded = $was_signalled ? $stopped_for : exceeded_limit($run, $limit) || $stopped_for;
    $exceeded = "output" if ($status & 127) == $SIGXFSZ;
    return ($exceeded || "-", $status, $run->{cpu}, $wall, $run->{queued}, $run->{memory}, bytes_read($input) // "-");
}

# The system calls that prepare a new process. They are worked out before the fork, where Perl runs several times faster.
sub setup_calls {
    my ($limit, @streams) = @_;
    my %most = (fsize => $file_bytes, stack => $limit->{memory});    # The stack may take all the memory.
    $most{nproc} = $limit->{processes} if $limit->{processes};
    return (
        ["setsid"],
        [prctl => $PR_SET_PDEATHSIG, $SIGKILL, 0, 0, 0],    # In case the supervisor and its guard are killed together.
        map({ [dup3 => fileno $streams[$_], $_, 0] } 0 .. 2),
        map({ [prlimit64 => 0, $RLIMIT{$_}, pack("Q2", (min($most{$_}, $ceiling{$_})) x 2), 0] } keys %most),
        [rt_sigprocmask => $SIG_SETMASK, pack("Q", 0), 0, 8],
    );
}
