"""What any long piece of work needs: cancellation, progress, workers and packaged files."""
