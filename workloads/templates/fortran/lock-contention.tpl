== critical-maximum
flags: -fopenmp
threads: 2
env: OMP_NUM_THREADS=2
N: 10000..40000
also: spin-wait, true-sharing
--
real(dp) :: x(${N})
contains
subroutine setup
  call random_number(x)
end subroutine
integer(i8) function step()
  integer :: i
  real(dp) :: m
  m = 0
  !$omp parallel do <<<:::reduction(max:m)>>>
  do i=1,${N}
    <<<!$omp critical:::>>>
    m = max(m,x(i))
    <<<!$omp end critical:::>>>
  end do
  step = bits(m)
end function

== critical-histogram
flags: -fopenmp
threads: 2
env: OMP_NUM_THREADS=2
N: 10000..40000
also: spin-wait, true-sharing
--
integer :: k(${N})
contains
subroutine setup
  integer :: i
  do i=1,${N}
    k(i) = pick(100)
  end do
end subroutine
integer(i8) function step()
  integer :: i
  integer :: h(100)
  h = 0
  !$omp parallel do <<<:::reduction(+:h)>>>
  do i=1,${N}
    <<<!$omp critical:::>>>
    h(k(i)) = h(k(i))+1
    <<<!$omp end critical:::>>>
  end do
  step = h(seven)
end function
