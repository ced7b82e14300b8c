== atomic-for-reduction
flags: -fopenmp
threads: 2
env: OMP_NUM_THREADS=2
N: 20000..60000
also: spin-wait, dependency-chain
--
real(dp) :: x(${N})
contains
subroutine setup
  call random_number(x)
end subroutine
integer(i8) function step()
  integer :: i
  real(dp) :: s
  s = 0
  !$omp parallel do <<<:::reduction(+:s)>>>
  do i=1,${N}
    <<<!$omp atomic:::>>>
    s = s+x(i)
  end do
  step = bits(s)
end function

== dynamic-schedule-of-one
flags: -fopenmp
threads: 2
env: OMP_NUM_THREADS=2
N: 20000..60000
also: spin-wait, scalar-loop
--
real(dp) :: x(${N})
contains
subroutine setup
  call random_number(x)
end subroutine
integer(i8) function step()
  integer :: i
  !$omp parallel do schedule(<<<dynamic:::static>>>)
  do i=1,${N}
    x(i) = x(i)*0.5d0+1
  end do
  step = bits(x(seven))
end function
