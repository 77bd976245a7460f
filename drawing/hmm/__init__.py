"""The HMM demo: filtering, smoothing, Viterbi, the matrix form, Baum-Welch, and the robot’s map."""
